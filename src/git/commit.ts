// Makes a commit as the person: with their name, their hooks and their signing. No branch moves here, so a hook that
// fails, or a kill, leaves nothing to undo.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Refusal } from '../core/refusal';
import { statIfPresent } from '../store/files';
import type { Place } from '../store/place';
import { findWorktree } from '../store/worktrees';
import { onIndex } from './objects';
import { topOf, withScratch } from './paths';
import { git, gitAnswer, type GitOptions, type GitResult, tryGit } from './run';

export interface Draft {
  tree: string;
  message: string;
}

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};
const SHOWN_OUTPUT = 4000;

export function inGitDir(place: Place, name: string): string {
  return path.join(findWorktree(place.workDir)?.gitDir ?? place.gitCommonDir, name);
}

export async function requireQuietGit(place: Place): Promise<void> {
  for (const [marker, name] of Object.entries(UNFINISHED))
    if (statIfPresent(inGitDir(place, marker))) throw new Refusal({ kind: 'gitUnfinished', operation: name });
  if (await git(topOf(place), ['ls-files', '--unmerged'])) throw new Refusal({ kind: 'unmergedFiles' });
}

/** The branch that is checked out, as a ref, or `HEAD` where there is none. */
export async function branchRefOf(place: Place): Promise<string> {
  return (await gitAnswer(topOf(place), ['symbolic-ref', '--quiet', 'HEAD'])) ?? 'HEAD';
}

/** The folder of the checkout's hooks, if it holds any that judge a commit. */
export async function commitHooksOf(place: Place): Promise<string | undefined> {
  const folder = path.resolve(topOf(place), await git(topOf(place), ['rev-parse', '--git-path', 'hooks']));
  const hooks = ['pre-commit', 'prepare-commit-msg', 'commit-msg'].flatMap((name) => [name, `${name}.exe`]);
  return hooks.some((name) => fs.existsSync(path.join(folder, name))) ? folder : undefined;
}

function requireSuccess({ exitCode, stdout, stderr }: GitResult): string {
  if (exitCode === 0) return stdout.toString().trim();
  const output = stripVTControlCharacters(`${stdout.toString()}${stderr}`).trim().slice(-SHOWN_OUTPUT);
  throw new Refusal({ kind: 'commitFailed', output });
}

/** Runs the hooks in a worktree whose files hold the draft, on an index that holds nothing else. They may amend both parts. */
export function runCommitHooks(place: Place, hooks: string, draft: Draft, env: GitOptions['env'] = {}): Promise<Draft> {
  return withScratch(place, async (folder) => {
    const [top, indexFile, messageFile] = [
      topOf(place),
      path.join(folder, 'index'),
      path.join(folder, 'COMMIT_EDITMSG'),
    ];
    // The copy brings the files' times, without which git would read them all.
    if (statIfPresent(inGitDir(place, 'index')))
      fs.cpSync(inGitDir(place, 'index'), indexFile, { preserveTimestamps: true });
    await git(top, ['read-tree', '--no-recurse-submodules', '--reset', draft.tree], onIndex(indexFile));
    fs.writeFileSync(messageFile, draft.message);
    const options = {
      env: { ...env, GIT_INDEX_FILE: indexFile, GIT_EDITOR: ':' },
      config: { 'core.hooksPath': hooks },
    };
    for (const [hook = '', ...args] of [
      ['pre-commit'],
      ['prepare-commit-msg', messageFile, 'message'],
      ['commit-msg', messageFile],
    ])
      requireSuccess(await tryGit(top, ['hook', 'run', '--ignore-missing', hook, '--', ...args], options));
    return { tree: await git(top, ['write-tree'], onIndex(indexFile)), message: fs.readFileSync(messageFile, 'utf8') };
  });
}

export async function commitAsPerson(
  place: Place,
  { tree, message }: Draft,
  ...parents: (string | null)[]
): Promise<string> {
  const top = topOf(place);
  const signing = (await gitAnswer(top, ['config', '--type=bool', 'commit.gpgSign'])) === 'true' ? ['-S'] : [];
  const input = `${await git(top, ['stripspace'], { input: message })}\n`;
  return requireSuccess(
    await tryGit(
      top,
      ['commit-tree', ...signing, ...parents.flatMap((parent) => (parent ? ['-p', parent] : [])), tree],
      { input },
    ),
  );
}

/** As in git, its outcome changes nothing. */
export async function runPostCommitHook(place: Place): Promise<void> {
  await tryGit(topOf(place), ['hook', 'run', '--ignore-missing', 'post-commit']);
}
