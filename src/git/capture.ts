// Reads files from the disk into git's objects, as `git add` would, through an index of our own.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove, type Version, type WhyUnkept } from '../core/changes';
import { LIMITS } from '../core/limits';
import { orNothing } from '../core/or-nothing';
import { statIfPresent } from '../store/files';
import type { Place } from '../store/place';
import { keepLineEnds } from './line-ends';
import { headOf, stagedVersions, treeOf, versionsIn, withIndexHolding } from './objects';
import { fromRoot, fromTop, topOf } from './paths';
import { type GitOptions, tryGit } from './run';

/** What is at a path: a file or a link, nothing, or something that cannot be stored. */
type Found = fs.BigIntStats | null | Exclude<WhyUnkept, 'bulky'>;

/** As for git, what lies beyond a link is not in the worktree, and what lies in another repository is that one's. */
export function finder(place: Place): (file: string) => Found {
  const top = topOf(place);
  const folders = new Map<string, 'plain' | 'nested' | null>();
  const kindOf = (folder: string): 'plain' | 'nested' | null => {
    if (!statIfPresent(path.join(top, folder))?.isDirectory()) return null;
    return statIfPresent(path.join(top, folder, '.git')) ? 'nested' : 'plain';
  };
  return (file) => {
    const inRepository = fromTop(place, file);
    const absolute = path.join(top, inRepository);
    try {
      for (const folder of foldersAbove(inRepository)) {
        const kind = folders.get(folder) ?? kindOf(folder);
        folders.set(folder, kind);
        if (kind !== 'plain') return kind;
      }
      const stat = statIfPresent(absolute);
      if (stat?.isDirectory()) return kindOf(inRepository) === 'nested' ? 'nested' : null;
      if (stat?.isSymbolicLink()) return stat;
      if (!stat?.isFile()) return null;
      fs.accessSync(absolute, fs.constants.R_OK);
      return stat.size > LIMITS.changedFileBytes ? 'too-large' : stat;
    } catch {
      return orNothing(() => statIfPresent(absolute) === undefined) ? null : 'unreadable';
    }
  };
}

/** Gives the files that git could not add, such as those whose filter is missing. */
async function tryToAdd(place: Place, paths: readonly string[], index: GitOptions): Promise<string[]> {
  const input = paths.map((file) => `${fromTop(place, file)}\0`).join('');
  const args = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  if ((await tryGit(topOf(place), args, { ...index, input })).exitCode === 0) return [];
  if (paths.length === 1) return [...paths];
  const half = paths.length >> 1;
  return [
    ...(await tryToAdd(place, paths.slice(0, half), index)),
    ...(await tryToAdd(place, paths.slice(half), index)),
  ];
}

/**
 * A file that could not be added is missing from the result. Git takes line ends, modes that the file system lacks, and
 * attributes that are not on disk from the index. So that holds as much of `tree` as tells those, less the `deleted`.
 */
export async function readFiles(
  place: Place,
  tree: string,
  paths: readonly string[],
  deleted: ReadonlySet<string> = new Set(),
): Promise<Map<string, Version | null>> {
  if (!paths.length) return new Map();
  const folders = new Set(paths.flatMap((file) => foldersAbove(fromTop(place, file))));
  const attributes = ['', ...folders].map((folder) => fromRoot(place, path.posix.join(folder, '.gitattributes')));
  const telling = new Set([...paths, ...attributes.filter((file) => !deleted.has(file))]);
  const committed = [...(await versionsIn(place, tree, [...telling]))].filter(([file]) => telling.has(file));
  return withIndexHolding(place, committed, async (index) => {
    const failed = new Set(await tryToAdd(place, paths, index));
    const staged = await stagedVersions(place, paths, index);
    const versions = new Map(paths.flatMap((file) => (failed.has(file) ? [] : [[file, staged.get(file) ?? null]])));
    await keepLineEnds(place, versions);
    return versions;
  });
}

/** What is on disk at these paths now. One that cannot be stored is missing from the result. */
export async function versionsOnDisk(place: Place, paths: readonly string[]): Promise<Map<string, Version | null>> {
  const find = finder(place);
  const found = paths.map((file) => [file, find(file)] as const);
  const absent = found.flatMap(([file, what]) => (what === null ? [[file, null] as const] : []));
  const files = found.flatMap(([file, what]) => (what && typeof what !== 'string' ? file : []));
  if (!files.length) return new Map(absent);
  const committed = (await headOf(place)) ?? (await treeOf(place, null));
  return new Map([...absent, ...(await readFiles(place, committed, files))]);
}
