// Reads many commits at once, with one git process for each kind of question. It needs no worktree.
import type { Change, FileChange } from '../core/changes';
import { Refusal } from '../core/refusal';
import { objectsInBatch } from './batches';
import { fileChangeOf, PATCH_OPTIONS, pathspecOf, PLAIN } from './diff';
import { asLines, git, gitBytes, type GitOptions, gitRecords } from './run';

/** A board in a repository. `top` is where git runs. */
export interface Repository {
  top: string;
  prefix: string;
}

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  message: string;
}

/** A replacement would let the objects say other things here than in any other clone. */
function feeding(lines: readonly string[] = []): GitOptions {
  return { input: asLines(lines), env: { GIT_NO_REPLACE_OBJECTS: '1' }, config: { 'core.quotePath': 'true' } };
}

/** `revisions` are in git's own terms. Parents come first. */
export async function commitsIn({ top }: Repository, revisions: string[], ...options: string[]): Promise<Commit[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%x00%H %T %P%n%B'];
  const listed = await git(
    top,
    ['rev-list', '--stdin', '--topo-order', '--reverse', ...format, ...options],
    feeding(revisions),
  );
  return listed
    .split('\0')
    .slice(1)
    .map((record) => {
      const [header = '', ...message] = record.split('\n');
      const [id = '', tree = '', ...parents] = header.trim().split(' ');
      return { id, tree, parents, message: message.join('\n') };
    });
}

/** By the name that was asked for, such as `COMMIT:path`. What is missing, or of another type, is left out. */
export async function objectsNamed(
  { top }: Repository,
  names: readonly string[],
  type: 'blob' | 'tree' = 'blob',
): Promise<Map<string, string>> {
  if (!names.length) return new Map();
  const found = objectsInBatch(await gitBytes(top, ['cat-file', '--batch'], feeding(names)), names, type);
  return new Map([...found].map(([name, content]) => [name, content.toString()]));
}

/** The blobs of the plain files directly in a folder, by name. `folder` is from the top. */
export async function blobsIn({ top }: Repository, commit: string, folder: string): Promise<Map<string, string>> {
  const records = await gitRecords(top, ['ls-tree', '-z', commit, '--', `:(literal)${folder}/`], feeding());
  const files = records.map((record) => /^100\d+ blob (\w+)\t(?:.*\/)?(.+)$/s.exec(record) ?? []);
  return new Map(files.flatMap(([, blob, name]) => (blob && name ? [[name, blob]] : [])));
}

export function foldersIn({ top }: Repository, commit: string): Promise<string[]> {
  return gitRecords(top, ['ls-tree', '-r', '-d', '-z', '--name-only', commit], feeding());
}

const pairOf = ({ base, head }: Change): string => `${base} ${head}`;

/** Each change's part of git's output, which repeats the two trees before it. */
function partsOf(output: string, separator: RegExp, changes: readonly Change[]): string[] {
  const parts = output.split(separator).slice(1);
  if (parts.length === changes.length) return parts;
  throw new Refusal({ kind: 'contentLost' });
}

/** The files of each change, those of the board included. */
export async function filesOfEach(repository: Repository, changes: readonly Change[]): Promise<FileChange[][]> {
  if (!changes.length) return [];
  const args = ['diff-tree', '--stdin', '-r', ...PLAIN, '-z', '--raw', '--no-renames'];
  const output = (await gitBytes(repository.top, args, feeding(changes.map(pairOf)))).toString();
  const all: FileChange[][] = [];
  for (const [, record, path] of output.matchAll(/[0-9a-f]+ [0-9a-f]+\n|(:[^\0]*)\0([^\0]*)\0/gy))
    if (record && path) all.at(-1)?.push(fileChangeOf(repository, record, path));
    else all.push([]);
  if (all.length === changes.length) return all;
  throw new Refusal({ kind: 'contentLost' });
}

/** For each change, git's patch of each file outside the board, in the order of its files. Bytes are read as latin1. */
export async function patchesOfEach(repository: Repository, changes: readonly Change[]): Promise<string[][]> {
  if (!changes.length) return [];
  const args = ['diff-tree', '--stdin', '-r', ...PLAIN, ...PATCH_OPTIONS, '--', pathspecOf(repository, 'code')];
  const output = (await gitBytes(repository.top, args, feeding(changes.map(pairOf)))).toString('latin1');
  // Only a line feed ends a line of a patch, so `^` would also find what a file's content has after a carriage return.
  return partsOf(output, /(?<=^|\n)[0-9a-f]+ [0-9a-f]+\n/, changes).map((patch) => {
    const byHeader = new Map<string, string>();
    // A file that becomes a link has two parts, under one header.
    for (const part of patch ? patch.split(/(?<=\n)(?=diff --git )/) : []) {
      const header = part.slice(0, part.indexOf('\n'));
      byHeader.set(header, (byHeader.get(header) ?? '') + part);
    }
    return [...byHeader.values()];
  });
}

/**
 * Those of the merges whose code is not what git makes of their parents. A combined diff would miss one that takes a
 * whole side, and so undoes the other. Git cannot redo a merge of more than two.
 */
export async function mergesWithOwnCode(repository: Repository, merges: readonly Commit[]): Promise<Set<string>> {
  if (!merges.length) return new Set();
  const listing = [
    '--stdin',
    '--no-walk',
    '--full-history',
    '--sparse',
    '--no-follow',
    '--no-show-signature',
    '--format=%x00%H',
  ];
  const diffing = ['--remerge-diff', ...PLAIN, '--no-renames', '--name-only', '--', pathspecOf(repository, 'code')];
  const output = await git(repository.top, ['log', ...listing, ...diffing], feeding(merges.map(({ id }) => id)));
  const differing = [...output.matchAll(/\0([0-9a-f]+)\n+[^\0\n]/g)].map(([, id = '']) => id);
  return new Set([...differing, ...merges.flatMap(({ id, parents }) => (parents.length > 2 ? id : []))]);
}
