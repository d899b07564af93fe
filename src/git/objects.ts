// Blobs, trees and commits in the user's repository. Nothing here touches a ref or a file of the worktree.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type FileChange, foldersAbove, type Version } from '../core/changes';
import { sha256 } from '../core/hash';
import { Refusal } from '../core/refusal';
import { BOARD_FOLDER, type Place } from '../store/place';
import { fromRoot, fromTop, pathspecsFor, topOf, withScratch } from './paths';
import { gitRemembered, recordsRemembered } from './remembered';
import { git, gitAnswer, type GitOptions, gitRecords, tryGit } from './run';

export const EXECUTABLE = '100755';
export const LINK = '120000';
export const NESTED_REPOSITORY = '160000';

export type Versions = Iterable<readonly [path: string, version: Version | null]>;

/** The files as they are on one side of their changes. */
export function sideOf(files: readonly FileChange[], side: 'before' | 'after'): Versions {
  return files.map((file) => [file.path, file[side]]);
}

/** The same content gives the same commit, so saving it again adds nothing to the repository. */
const NOBODY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Gateboard'],
    [`GIT_${role}_EMAIL`, 'gateboard@localhost'],
    [`GIT_${role}_DATE`, '1000000000 +0000'],
  ]),
);

/** Options for working on an index of our own, with no side effect on the repository. */
export function onIndex(file: string): GitOptions {
  const off = ['core.splitIndex', 'core.fsmonitor', 'core.ignoreStat', 'core.safecrlf', 'core.sparseCheckout'];
  const config = { ...Object.fromEntries(off.map((key) => [key, 'false'])), 'core.hooksPath': `${file}.no-hooks` };
  return { env: { GIT_INDEX_FILE: file }, config };
}

/** Puts versions into an index, or takes their paths out. `anyId` tells how long this repository's ids are. */
export async function setVersions(place: Place, versions: Versions, anyId: string, index: GitOptions): Promise<void> {
  const absent = { mode: '0', blob: '0'.repeat(anyId.length) };
  const lines = [...versions]
    .sort(([, a], [, b]) => Number(a !== null) - Number(b !== null))
    .map(([file, version]) => `${(version ?? absent).mode} ${(version ?? absent).blob}\t${fromTop(place, file)}\0`);
  if (lines.length)
    await git(topOf(place), ['update-index', '-z', '--index-info'], { ...index, input: lines.join('') });
}

/** Uses an index that holds only these files. */
export function withIndexHolding<Result>(
  place: Place,
  versions: Versions,
  use: (index: GitOptions) => Promise<Result>,
): Promise<Result> {
  const present = [...versions].filter(([, version]) => version);
  return withScratch(place, async (folder) => {
    const index = onIndex(path.join(folder, 'index'));
    await setVersions(place, present, '', index);
    return use(index);
  });
}

export function treeHolding(place: Place, versions: Versions): Promise<string> {
  return withIndexHolding(place, versions, (index) => git(topOf(place), ['write-tree'], index));
}

function byPath(place: Place, records: string[], blobField: number): Map<string, Version> {
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const fields = record.slice(0, tab).split(' ');
      return [fromRoot(place, record.slice(tab + 1)), { mode: fields[0] ?? '', blob: fields[blobField] ?? '' }];
    }),
  );
}

/** It may hold more than the paths that were asked for. */
export async function versionsIn(place: Place, tree: string, paths: readonly string[]): Promise<Map<string, Version>> {
  if (!paths.length) return new Map();
  const pathspecs = pathspecsFor(paths.map((file) => fromTop(place, file)));
  return byPath(
    place,
    await recordsRemembered(topOf(place), [tree], ['ls-tree', '-r', '-z', tree, '--', ...pathspecs]),
    2,
  );
}

/** The same for an index, which is the user's unless another is given. */
export async function stagedVersions(
  place: Place,
  paths: readonly string[],
  index?: GitOptions,
): Promise<Map<string, Version>> {
  if (!paths.length) return new Map();
  const pathspecs = pathspecsFor(paths.map((file) => fromTop(place, file)));
  return byPath(place, await gitRecords(topOf(place), ['ls-files', '-z', '--stage', '--', ...pathspecs], index), 1);
}

/** The tree of a commit, or the empty tree where there is none yet. */
export function treeOf(place: Place, commit: string | null): Promise<string> {
  const top = topOf(place);
  return commit ? gitRemembered(top, [commit], ['rev-parse', `${commit}^{tree}`]) : git(top, ['mktree']);
}

/** `name` may have been typed by an agent. */
export async function resolveCommit(place: Place, name: string): Promise<string | undefined> {
  if (/^[-^]|\p{Cc}/u.test(name)) return undefined;
  return gitAnswer(topOf(place), ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
}

export async function headOf(place: Place): Promise<string | null> {
  return (await resolveCommit(place, 'HEAD')) ?? null;
}

export async function isInHistory(place: Place, commit: string, of = 'HEAD'): Promise<boolean> {
  return (await tryGit(topOf(place), ['merge-base', '--is-ancestor', commit, of])).exitCode === 0;
}

/** What git has written lately is a file of its own, which spares a process. */
export async function isPresent(place: Place, id: string): Promise<boolean> {
  const isLoose =
    /^[0-9a-f]{40,}$/.test(id) && fs.existsSync(path.join(place.gitCommonDir, 'objects', id.slice(0, 2), id.slice(2)));
  return isLoose || (await tryGit(topOf(place), ['cat-file', '-e', id])).exitCode === 0;
}

/** A commit of Gateboard's own, which no branch will ever hold. */
export function commitOf(place: Place, tree: string, parent: string | null, subject: string): Promise<string> {
  const parents = parent ? ['-p', parent] : [];
  return git(topOf(place), ['commit-tree', '--no-gpg-sign', ...parents, '-m', subject, tree], { env: NOBODY });
}

/** Names a tree's code. Two trees that differ only in the board's own files have the same id. */
export async function codeIdOf(place: Place, tree: string): Promise<string> {
  const way = [...foldersAbove(place.prefix), place.prefix + BOARD_FOLDER];
  const folders = pathspecsFor(foldersAbove(place.prefix).map((folder) => `${folder}/`));
  const records = await recordsRemembered(topOf(place), [tree], ['ls-tree', '-z', tree, '--', '.', ...folders]);
  return sha256(records.filter((record) => !way.includes(record.slice(record.indexOf('\t') + 1))).join('\0'));
}

export function isContentOf(content: Buffer, { blob }: Version): boolean {
  const object = Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]);
  return hash(blob.length > 40 ? 'sha256' : 'sha1', object) === blob;
}

/** Stores content as `git add` would store it at that path. */
export function writeBlob(place: Place, file: string, content: string | Buffer): Promise<string> {
  const args = ['hash-object', '-w', '--stdin', `--path=${fromTop(place, file)}`];
  return git(topOf(place), args, { input: content, config: { 'core.safecrlf': 'false' } });
}

/** The content as git would commit it: line ends are converted where the repository says so. */
export async function readVersion(place: Place, { mode, blob }: Version): Promise<Buffer> {
  if (mode === NESTED_REPOSITORY) return Buffer.from(`Subproject commit ${blob}\n`);
  const { exitCode, stdout } = await tryGit(topOf(place), ['cat-file', 'blob', '--end-of-options', blob]);
  if (exitCode === 0) return stdout;
  throw new Refusal({ kind: 'contentLost' });
}
