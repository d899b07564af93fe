// A clone's worktrees, found by reading files, since the hook cannot afford to start git. Records name a worktree as git
// does, by its folder under `worktrees/` in the common directory, and the main one by ''.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from './files';
import { realPath } from './real-path';
import { headInReftable } from './reftable';
import { orNothing } from '../core/or-nothing';

export interface Worktree {
  name: string;
  top: string;
  gitDir: string;
  commonDir: string;
}

export function* upwards(folder: string): Generator<string> {
  for (let current = folder; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

function pointedTo(file: string): string {
  const pointer = fs.readFileSync(file, 'utf8').replace(/^gitdir:/, '');
  return path.resolve(path.dirname(file), pointer.trim());
}

export function worktreeAt(top: string): Worktree | undefined {
  const dotGit = path.join(top, '.git');
  const found = fs.statSync(dotGit, { throwIfNoEntry: false });
  if (!found) return undefined;
  const gitDir = found.isDirectory() ? dotGit : pointedTo(dotGit);
  const common = path.join(gitDir, 'commondir');
  if (!fs.existsSync(common)) return { name: '', top, gitDir, commonDir: gitDir };
  return { name: path.basename(gitDir), top, gitDir, commonDir: pointedTo(common) };
}

/** The worktree that holds a folder. */
export function findWorktree(folder: string): Worktree | undefined {
  for (const top of upwards(folder)) {
    const worktree = worktreeAt(top);
    if (worktree) return worktree;
  }
  return undefined;
}

/** A copy of a clone lists the original's worktrees too, so one counts only if it points back here. */
export function linkedWorktree(commonDir: string, name: string): Worktree | undefined {
  const dotGit = orNothing(() => pointedTo(path.join(commonDir, 'worktrees', name, 'gitdir')));
  const worktree = dotGit === undefined ? undefined : orNothing(() => worktreeAt(realPath(path.dirname(dotGit))));
  return worktree?.name === name && realPath(worktree.commonDir) === realPath(commonDir) ? worktree : undefined;
}

/** Oldest first. */
export function linkedWorktrees(commonDir: string): Worktree[] {
  return namesIn(path.join(commonDir, 'worktrees'))
    .flatMap((name) => linkedWorktree(commonDir, name) ?? [])
    .sort((a, b) => madeAt(a) - madeAt(b));
}

/** Git writes this file once, when it adds the worktree. */
export function madeAt({ gitDir }: Pick<Worktree, 'gitDir'>): number {
  return fs.statSync(path.join(gitDir, 'commondir'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The branch that the file HEAD always names under reftable. */
export const STUB_BRANCH = '.invalid';

/** The checked-out branch, or '' where there is none. */
export function branchOf(folder: string): string {
  const worktree = fs.existsSync(folder) ? findWorktree(folder) : undefined;
  if (!worktree) return '';
  const branchIn = (head: string): string => /^(?:ref: )?refs\/heads\/(.*)/.exec(head)?.[1] ?? '';
  const branch = branchIn(fs.readFileSync(path.join(worktree.gitDir, 'HEAD'), 'utf8'));
  return branch === STUB_BRANCH ? branchIn(headInReftable(worktree.gitDir)) : branch;
}
