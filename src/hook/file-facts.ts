import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { DiskFacts, Facts, Zone } from '../core/guard/facts';
import { gitFacts, worktreeOf } from './git-facts';
import { nativePath, orNothing, realPath } from './real-path';

export interface GuardedFolders {
  /** The live board's root. */
  root: string;
  /** The agent's own root, which differs from `root` in a linked worktree. */
  tree: string;
  boardDir: string;
  gitCommonDir: string;
}

/** The editor's user settings, and this extension's own code and storage, wherever the editor keeps them. */
const EDITOR_FILES =
  /\/User\/(profiles\/[^/]+\/)?settings\.json$|\/(extensions|globalStorage)\/gateboard\.gateboard\b/i;

function userSettings(): string[] {
  const { CLAUDE_CONFIG_DIR, COPILOT_HOME, CODEX_HOME } = process.env;
  const under = (folder: string, names: string[]): string[] => names.map((name) => realPath(join(folder, name)));
  return [
    ...under(CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude'), ['settings.json', 'settings.local.json', 'plugins']),
    ...under(COPILOT_HOME ?? join(homedir(), '.copilot'), [
      'config.json',
      'settings.json',
      'hooks',
      'installed-plugins',
    ]),
    ...under(CODEX_HOME ?? join(homedir(), '.codex'), ['config.toml', 'hooks.json']),
  ];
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
    contents: (folder) => filesUnder(nativePath(folder)),
    names: (folder) => orNothing(() => readdirSync(nativePath(folder))) ?? [],
  };
}

/** The guard's questions, answered from the disk and from git. */
export function fileFacts(folders: GuardedFolders): Facts {
  const [root, tree, gitDir] = [realPath(folders.root), realPath(folders.tree), realPath(folders.gitCommonDir)];
  const boards = [realPath(folders.boardDir), join(tree, '.gateboard'), join(gitDir, 'gateboard')];
  const ownTop = worktreeOf(tree) ?? tree;
  const mainTop = worktreeOf(root) ?? root;
  const shouted = join(root, '.GATEBOARD');
  const ignoresCase = existsSync(shouted) && statSync(shouted).ino === statSync(folders.boardDir).ino;
  const fold = (name: string): string => (ignoresCase ? name.toLowerCase() : name);
  const holds = (folder: string, path: string): boolean => fold(path + sep).startsWith(fold(join(folder, sep)));

  function zoneOf(path: string): Zone {
    if (boards.some((board) => holds(board, path))) return 'board';
    if (holds(gitDir, path)) return 'git';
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
    return holds(tree, path) ? 'root' : 'beside-root';
  }

  return {
    ...diskFacts(),
    fold,
    locate(typed, keepLink = false) {
      const path = nativePath(typed);
      const isLink = keepLink && !/[\\/]$/.test(path) && orNothing(() => lstatSync(path))?.isSymbolicLink() === true;
      const absolute = isLink ? join(realPath(dirname(path)), basename(path)) : realPath(path);
      return { zone: zoneOf(absolute), absolute, relative: relative(tree, absolute).replaceAll(sep, '/'), isLink };
    },
    closedUnder({ absolute, zone }) {
      if (boards.some((board) => holds(absolute, board))) return 'board';
      const holdsSettings = zone === 'outside' && userSettings().some((one) => holds(absolute, one) && existsSync(one));
      return holdsSettings ? 'user-settings' : undefined;
    },
  };
}
