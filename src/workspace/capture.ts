import type { BigIntStats } from 'node:fs';
import { join, resolve } from 'node:path';
import { digest, foldersAbove, readIfPresent, stamp, statIfPresent, withScratch, writeAtomically } from './disk';
import { git } from './git';
import {
  type Entry,
  indexEntries,
  pathspecsFor,
  quoted,
  type Repository,
  scratchIndex,
  setEntries,
} from './repository';

/** A file this young could be written again within the same tick of a coarse file system clock. */
const SETTLE_MS = 2000;

/** The files and links among `paths`. As for git, what lies beyond a link is not in the tree. */
function presentFiles(tree: string, paths: Iterable<string>): Map<string, BigIntStats> {
  const folders = new Map<string, boolean>();
  const isFolder = (path: string): boolean => {
    if (!folders.has(path)) folders.set(path, statIfPresent(join(tree, path))?.isDirectory() ?? false);
    return folders.get(path) === true;
  };
  const files = new Map<string, BigIntStats>();
  for (const path of paths) {
    const stat = foldersAbove(path).every(isFolder) ? statIfPresent(join(tree, path)) : undefined;
    if (stat?.isFile() || stat?.isSymbolicLink()) files.set(path, stat);
  }
  return files;
}

/** Keeps each file's bytes, and learns what `git add` would make of it, in an index and objects of our own. */
async function store(
  repo: Repository,
  files: Map<string, BigIntStats>,
  index: Map<string, Entry>,
): Promise<Map<string, Entry>> {
  if (files.size === 0) return new Map();
  const paths = [...files.keys()];
  const regular = paths.filter((path) => files.get(path)?.isFile());
  const hashes = await git(repo.tree, ['hash-object', '-w', '--no-filters', '--stdin-paths'], {
    input: regular.map((path) => `${quoted(resolve(repo.tree, path))}\n`).join(''),
    env: repo.ownObjects,
  });
  const raw = new Map(hashes.split('\n').map((oid, position) => [regular[position], oid]));
  return withScratch(repo, async (folder) => {
    const options = scratchIndex(folder, repo.allObjects);
    // Git takes line ends, and modes that the file system lacks, from the entry that is already there.
    const tracked = [...index].filter(([path]) => files.has(path));
    await setEntries(repo, tracked, options);
    const input = paths.map((path) => `${path}\0`).join('');
    await git(repo.tree, ['update-index', '--add', '--replace', '-z', '--stdin'], { ...options, input });
    const entries = await indexEntries(repo.tree, options);
    return new Map([...entries].map(([path, { mode, oid }]) => [path, { mode, oid, raw: raw.get(path) }]));
  });
}

/** What is on disk at `paths` now, with its content kept. A path that holds no file is left out. */
export async function capture(repo: Repository, paths: string[]): Promise<Map<string, Entry>> {
  return store(repo, presentFiles(repo.tree, paths), await indexEntries(repo.tree, {}, pathspecsFor(paths)));
}

/** As `capture`, but reads only the files that were touched since the last call for the same `purpose`. */
export async function captureCached(
  repo: Repository,
  paths: Iterable<string>,
  index: Map<string, Entry>,
  purpose: string,
): Promise<Map<string, Entry>> {
  const cacheFile = join(repo.ownObjects.GIT_OBJECT_DIRECTORY, 'info', digest(`${purpose}:${repo.tree}`));
  const cached = (await readIfPresent(cacheFile))?.toString() || '[]';
  const known = new Map<string, Entry>(JSON.parse(cached));
  const settled = Date.now() - SETTLE_MS;
  const files = presentFiles(repo.tree, paths);
  const key = (path: string, stat: BigIntStats): string => `${stamp(stat)} ${index.get(path)?.mode} ${path}`;
  const fresh = await store(repo, new Map([...files].filter(([path, stat]) => !known.has(key(path, stat)))), index);

  const entries = new Map<string, Entry>();
  const keep: [string, Entry][] = [];
  for (const [path, stat] of files) {
    const entry = fresh.get(path) ?? known.get(key(path, stat));
    if (!entry) continue;
    entries.set(path, entry);
    if (stat.ctimeMs < settled) keep.push([key(path, stat), entry]);
  }
  const updated = JSON.stringify(keep);
  if (updated !== cached) await writeAtomically(cacheFile, updated);
  return entries;
}
