import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { DiskFacts, Facts, Zone } from '../core/guard/facts';
import { orNothing } from '../core/or-nothing';
import { ALL_HOSTS } from '../hosts';
import { EDITOR_FILES } from '../hosts/copilot-in-vscode';
import { gitFacts, worktreeOf } from './git-facts';
import { carriedInto } from '../store/carried';
import { nativePath, realPath } from '../store/real-path';

export interface GuardedFolders {
  /** The live board's root. */
  root: string;
  /** The agent's own root, which differs from `root` in a linked worktree. */
  workDir: string;
  boardDir: string;
  gitCommonDir: string;
  localDir: string;
  worktree: string;
}

function userSettings(): string[] {
  return ALL_HOSTS.flatMap((host) => host.userSettings()).map((path) => realPath(path));
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** The answers that need no board. */
export function diskFacts(): DiskFacts {
  return {
    ...gitFacts(),
    kindOf(typed) {
      const path = nativePath(typed);
      const stats = orNothing(() => statSync(path)) ?? orNothing(() => lstatSync(path));
      return stats && (stats.isDirectory() ? 'folder' : 'file');
    },
    bornAt(typed) {
      const stats = orNothing(() => lstatSync(nativePath(typed)));
      return stats ? stats.birthtimeMs || stats.mtimeMs : Date.now();
    },
    contents: (folder) => filesUnder(nativePath(folder)),
    names: (folder) => orNothing(() => readdirSync(nativePath(folder))) ?? [],
  };
}

/** The guard's questions, answered from the disk and from git. */
export function fileFacts(folders: GuardedFolders): Facts {
  const [root, workDir, gitDir] = [realPath(folders.root), realPath(folders.workDir), realPath(folders.gitCommonDir)];
  const boards = [realPath(folders.boardDir), join(workDir, '.gateboard'), join(gitDir, 'gateboard')];
  const ownTop = worktreeOf(workDir) ?? workDir;
  const mainTop = worktreeOf(root) ?? root;
  const carried = carriedInto(folders).map((file) => join(ownTop, file));
  const shouted = join(root, '.GATEBOARD');
  const ignoresCase = existsSync(shouted) && statSync(shouted).ino === statSync(folders.boardDir).ino;
  const fold = (name: string): string => (ignoresCase ? name.toLowerCase() : name).normalize();
  const holds = (folder: string, path: string): boolean => fold(path + sep).startsWith(fold(join(folder, sep)));

  function zoneOf(path: string): Zone {
    if (boards.some((board) => holds(board, path))) return 'board';
    if (holds(gitDir, path)) return 'git';
    if (carried.some((file) => holds(file, path))) return 'user-settings';
    // A linked worktree may lie inside the main one, so the agent's own comes first.
    const top = [ownTop, mainTop].find((folder) => holds(folder, path));
    if (top === undefined) {
      const isSetting = EDITOR_FILES.test(path.replaceAll(sep, '/')) || userSettings().some((one) => holds(one, path));
      return isSetting ? 'user-settings' : 'outside';
    }
    // A new `.gateboard` in a subfolder would become the board for all that is under it.
    const names = fold(relative(top, path)).split(sep);
    if (names.includes('.gateboard')) return 'board';
    if (names.includes('.git')) return 'git';
    if (top !== ownTop) return 'main-worktree';
    return holds(workDir, path) ? 'root' : 'beside-root';
  }

  return {
    ...diskFacts(),
    fold,
    hookSettings: ALL_HOSTS.flatMap((host) => host.projectSettings),
    isSavedForAgent: ({ absolute }) =>
      ALL_HOSTS.some((host) => host.savedForAgent?.test(absolute.replaceAll(sep, '/'))),
    locate(typed, keepLink = false) {
      const path = nativePath(typed);
      const isLink = keepLink && !/[\\/]$/.test(path) && orNothing(() => lstatSync(path))?.isSymbolicLink() === true;
      const absolute = isLink ? join(realPath(dirname(path)), basename(path)) : realPath(path);
      return { zone: zoneOf(absolute), absolute, relative: relative(workDir, absolute).replaceAll(sep, '/'), isLink };
    },
    closedUnder({ absolute, zone }) {
      if (boards.some((board) => holds(absolute, board))) return 'board';
      const holdsSettings = zone === 'outside' && userSettings().some((one) => holds(absolute, one) && existsSync(one));
      return holdsSettings || carried.some((file) => holds(absolute, file)) ? 'user-settings' : undefined;
    },
  };
}
