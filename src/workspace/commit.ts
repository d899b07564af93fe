import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { FileChange, Version } from '../core/changes';
import { Refusal } from '../core/refusal';
import { archiveEntries, readVersion, sameVersion } from './archive';
import { foldersAbove, statIfPresent, withScratch } from './disk';
import { git, gitAnswer, type GitOptions, gitRecords, tryGit, type Workspace } from './git';
import { replay } from './merge';
import {
  commitEntries,
  type Entry,
  indexEntries,
  NESTED_REPOSITORY,
  openRepository,
  type Repository,
  sameEntry,
  scratchIndex,
  setEntries,
} from './repository';
import { requirePathsInTree } from './restore';

export interface CommitRequest {
  changes: FileChange[];
  /** Files or folders that are committed as they are on disk. */
  wholePaths: string[];
  message: string;
}

type Versions = [path: string, version: Version | null][];

const UNFINISHED = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};
const SHOWN_OUTPUT = 4000;

const headOf = async (repo: Repository): Promise<string | null> =>
  (await gitAnswer(repo.tree, ['rev-parse', '--verify', '--quiet', 'HEAD'])) ?? null;

const isWithin = (path: string, roots: string[]): boolean =>
  [path, ...foldersAbove(path)].some((part) => roots.includes(part));

async function requireReady(repo: Repository, paths: string[]): Promise<void> {
  requirePathsInTree(paths);
  for (const [marker, name] of Object.entries(UNFINISHED))
    if (statIfPresent(join(repo.gitDir, marker)))
      throw new Refusal('git-busy', `A ${name} is under way.`, `Finish or abort the ${name}, then commit again.`);
  if (await git(repo.top, ['ls-files', '--unmerged']))
    throw new Refusal('git-busy', 'Some files have unresolved conflicts.', 'Resolve them, then commit again.');
  const lock = join(repo.gitDir, 'index.lock');
  if (statIfPresent(lock))
    throw new Refusal('git-busy', 'Another git command holds the index.', `Wait for it. If none runs, delete ${lock}.`);
  const nested = paths.flatMap(foldersAbove).find((folder) => statIfPresent(join(repo.tree, folder, '.git')));
  if (nested)
    throw new Refusal(
      'nested-repository',
      `The change reaches into ${nested}, which is a repository of its own.`,
      'Commit it with git: first there, then here.',
    );
}

/** Writes the versions into the user's objects, and from there into an index. */
async function stage(repo: Repository, versions: Versions, options?: GitOptions): Promise<void> {
  const absent = { mode: '0', oid: (await git(repo.top, ['hash-object', '--stdin'])).replace(/./g, '0') };
  const entries: [string, Entry][] = [];
  for (const [path, version] of versions) {
    if (!version) entries.unshift([path, absent]);
    else if (version.mode === NESTED_REPOSITORY) entries.push([path, { mode: version.mode, oid: version.blob }]);
    else {
      const oid = await git(repo.top, ['hash-object', '-w', '--stdin'], { input: await readVersion(repo, version) });
      entries.push([path, { mode: version.mode, oid }]);
    }
  }
  await setEntries(repo, entries, options);
}

function versionsIn(repo: Repository, entries: Map<string, Entry>, paths: string[]): Promise<(Version | null)[]> {
  return archiveEntries(
    repo,
    paths.map((path) => [path, entries.get(path)]),
  );
}

/** Commits from an index of our own, which holds `head` and the change, and nothing that the user has staged. */
async function commitApart(
  repo: Repository,
  head: string | null,
  versions: Versions,
  request: CommitRequest,
): Promise<void> {
  await withScratch(repo, async (folder) => {
    const options = scratchIndex(folder);
    // The copy brings the file times and sparse marks, without which git would read the whole tree.
    const index = join(repo.gitDir, 'index');
    if (statIfPresent(index)) await cp(index, options.env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await git(repo.top, ['read-tree', '--no-recurse-submodules', ...(head ? ['--reset', head] : ['--empty'])], options);
    await stage(repo, versions, options);
    if (request.wholePaths.length > 0) {
      const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
      const files = await gitRecords(repo.tree, ['--literal-pathspecs', ...list, ...request.wholePaths], options);
      const input = files.map((path) => `${path}\0`).join('');
      await git(repo.tree, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { ...options, input });
    }
    const unchanged = await git(repo.top, head ? ['rev-parse', `${head}^{tree}`] : ['mktree']);
    if ((await git(repo.top, ['write-tree'], options)) === unchanged)
      throw new Refusal('nothing-to-commit', 'All of this is committed already.', 'See `git log` for the commit.');
    const messageFile = join(folder, 'message');
    await writeFile(messageFile, request.message);
    // On a newer HEAD this index would undo the commit that came between.
    if ((await headOf(repo)) !== head) throw new Refusal('git-busy', 'HEAD has just moved.', 'Commit again.');
    const result = await tryGit(repo.top, ['commit', '--cleanup=whitespace', '--file', messageFile], {
      env: options.env,
    });
    if (result.exitCode === 0) return;
    const output = stripVTControlCharacters(`${result.stdout.toString()}${result.stderr}`).trim().slice(-SHOWN_OUTPUT);
    throw new Refusal('commit-failed', `git did not commit:\n${output}`, 'Fix what it reports, then commit again.');
  });
}

/** Makes the commit's change in the user's index too, around whatever else is staged in the same files. */
async function catchUpIndex(
  repo: Repository,
  old: Map<string, Entry>,
  commit: string,
  wholePaths: string[],
): Promise<void> {
  const [committed, index] = await Promise.all([commitEntries(repo.tree, commit), indexEntries(repo.tree)]);
  const paths = [...new Set([...old.keys(), ...committed.keys()])].filter(
    (path) => !sameEntry(old.get(path), committed.get(path)),
  );
  const from = await versionsIn(repo, old, paths);
  const to = await versionsIn(repo, committed, paths);
  const staged = await versionsIn(repo, index, paths);
  const versions: Versions = [];
  for (const [at, path] of paths.entries()) {
    // Staged lines that clash with the commit are an earlier state of the same work.
    const merged = isWithin(path, wholePaths)
      ? undefined
      : await replay(repo, from[at] ?? null, to[at] ?? null, staged[at] ?? null, { changeWins: true });
    versions.push([path, merged ? merged.version : (to[at] ?? null)]);
  }
  await stage(repo, versions);
}

/** Commits exactly this change onto HEAD, through the user's own git. `entangled` files cannot be told from other work. */
export async function commitChanges(
  ws: Workspace,
  request: CommitRequest,
): Promise<{ commit: string } | { entangled: string[] }> {
  const repo = await openRepository(ws);
  const changes = request.changes.filter(({ path }) => !isWithin(path, request.wholePaths));
  const paths = changes.map(({ path }) => path);
  await requireReady(repo, [...paths, ...request.wholePaths]);
  const head = await headOf(repo);
  const old = await commitEntries(repo.tree, head);
  const inHead = await versionsIn(repo, old, paths);
  const versions: Versions = [];
  const entangled: string[] = [];
  for (const [at, { path, before, after, mixed }] of changes.entries()) {
    const merged = await replay(ws, before, after, inHead[at] ?? null);
    if (!merged || merged.conflicted || (mixed && !sameVersion(after, inHead[at] ?? null))) entangled.push(path);
    else if (!sameVersion(merged.version, inHead[at] ?? null)) versions.push([path, merged.version]);
  }
  if (entangled.length > 0) return { entangled };
  await commitApart(repo, head, versions, request);
  const commit = await git(repo.tree, ['rev-parse', 'HEAD']);
  await catchUpIndex(repo, old, commit, request.wholePaths);
  return { commit };
}
