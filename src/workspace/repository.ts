import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Refusal } from '../core/refusal';
import { git, gitBytes, gitRecords, type GitOptions, type Workspace } from './git';
import { requireGit } from './git-version';

export const EXECUTABLE = '100755';
export const LINK = '120000';
export const NESTED_REPOSITORY = '160000';
/** Well inside the length of a command line on Windows. */
const MOST_PATHSPEC_CHARACTERS = 8000;

/** A file as the user's git names it. `raw` names its bytes on disk, before line ends and filters are converted. */
export interface Entry {
  mode: string;
  oid: string;
  raw?: string;
}

export interface Repository extends Workspace {
  top: string;
  /** From `top` to `tree`: empty, or ending in a slash. */
  prefix: string;
  gitDir: string;
  /** Makes git write objects to the board's own folder, and see no others. */
  ownObjects: { GIT_OBJECT_DIRECTORY: string };
  /** The same, but git also reads the user's objects. */
  allObjects: Record<string, string>;
}

export async function openRepository(ws: Workspace): Promise<Repository> {
  const questions = ['--show-toplevel', '--show-prefix', '--absolute-git-dir', '--git-path', 'objects'];
  const [, answers] = await Promise.all([
    requireGit(ws.tree),
    git(ws.tree, ['rev-parse', '--show-object-format', ...questions]),
  ]);
  const [format = '', top = '', prefix = '', gitDir = '', objects = ''] = answers.split('\n');
  const ownObjects = { GIT_OBJECT_DIRECTORY: resolve(ws.localDir, 'snapshots', `objects-${format}`) };
  await mkdir(ownObjects.GIT_OBJECT_DIRECTORY, { recursive: true });
  const allObjects = { ...ownObjects, GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(resolve(ws.tree, objects)) };
  return { ...ws, top, prefix, gitDir, ownObjects, allObjects };
}

/** A path in git's C style, for the places that have no `-z`. */
export function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

/** Options for working on an index of our own in `folder`, with no side effect on the repository. */
export function scratchIndex(
  folder: string,
  env: Record<string, string> = {},
): GitOptions & { env: { GIT_INDEX_FILE: string } } {
  return {
    env: { ...env, GIT_INDEX_FILE: resolve(folder, 'entries') },
    config: {
      'core.splitIndex': 'false',
      'core.fsmonitor': 'false',
      'core.ignoreStat': 'false',
      'core.safecrlf': 'false',
      'core.hooksPath': join(folder, 'no-hooks'),
    },
  };
}

/** Puts entries into an index, or takes them out. */
export async function setEntries(
  repo: Repository,
  entries: [path: string, entry: Entry][],
  options?: GitOptions,
): Promise<void> {
  const input = entries.map(([path, { mode, oid }]) => `${mode} ${oid}\t${repo.prefix}${path}\0`).join('');
  if (input) await git(repo.top, ['update-index', '-z', '--index-info'], { ...options, input });
}

/** Names `paths`, or everything where they are too many or none. A listing of everything grows with the board. */
export function pathspecsFor(paths: Iterable<string>): string[] {
  const pathspecs = [...new Set(paths)].map((path) => `:(literal)${path}`);
  return pathspecs.length && pathspecs.join().length < MOST_PATHSPEC_CHARACTERS ? pathspecs : ['.'];
}

/** `tag` is that of `git ls-files -v`. */
export async function indexEntries(
  tree: string,
  options?: GitOptions,
  pathspecs: string[] = [],
): Promise<Map<string, Entry & { tag: string }>> {
  const records = await gitRecords(tree, ['ls-files', '-z', '--stage', '-v', '--', ...pathspecs], options);
  return new Map(
    records.map((record) => {
      const [tag = '', mode = '', oid = ''] = record.split(' ', 3);
      return [record.slice(record.indexOf('\t') + 1), { tag, mode, oid }];
    }),
  );
}

/** The files of a commit below `tree`; none where there is no commit yet. */
export async function commitEntries(
  tree: string,
  commit: string | null,
  pathspecs: string[] = [],
): Promise<Map<string, Entry>> {
  const records = commit
    ? await gitRecords(tree, ['ls-tree', '-r', '-z', '--end-of-options', commit, ...pathspecs])
    : [];
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , oid = ''] = record.slice(0, tab).split(' ');
      return [record.slice(tab + 1), { mode, oid }];
    }),
  );
}

/** The files below `tree` that differ between two commits. */
export async function pathsBetween(tree: string, from: string | null, to: string | null): Promise<string[]> {
  if (from === to) return [];
  if (!from || !to) return [...(await commitEntries(tree, from ?? to)).keys()];
  const options = ['-r', '-z', '--name-only', '--relative', '--ignore-submodules=none', '--end-of-options'];
  return gitRecords(tree, ['diff-tree', ...options, from, to]);
}

export function sameEntry(a: Entry | null | undefined, b: Entry | null | undefined): boolean {
  return a?.oid === b?.oid && a?.mode === b?.mode;
}

export async function readObjects(repo: Repository, oids: string[]): Promise<Buffer[]> {
  const input = oids.map((oid) => `${oid}\n`).join('');
  const output = await gitBytes(repo.tree, ['cat-file', '--batch'], { input, env: repo.allObjects });
  let position = 0;
  return oids.map((oid) => {
    const start = output.indexOf('\n', position) + 1;
    const size = Number(output.toString('utf8', position, start).split(' ')[2]);
    if (Number.isNaN(size))
      throw new Refusal('content-lost', `git no longer has the content ${oid}.`, 'Stop this run and start a new one.');
    position = start + size + 1;
    return output.subarray(start, start + size);
  });
}
