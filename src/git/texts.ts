// Reads and searches many files of the repository with few git processes.
import type { Version } from '../core/changes';
import type { Place } from '../store/place';
import { objectsInBatch } from './batches';
import { EXECUTABLE } from './objects';
import { fromRoot, topOf } from './paths';
import { asLines, git, gitBytes, gitRecords, tryGit } from './run';

const REGULAR = ['100644', EXECUTABLE];

/** By blob. Links, binary files and those over `mostBytes` are left out. */
export async function readTexts(
  place: Place,
  versions: readonly Version[],
  mostBytes: number,
): Promise<Map<string, string>> {
  const top = topOf(place);
  const blobs = [...new Set(versions.flatMap(({ mode, blob }) => (REGULAR.includes(mode) ? blob : [])))];
  if (!blobs.length) return new Map();
  const sizes = (await git(top, ['cat-file', '--batch-check=%(objectsize)'], { input: asLines(blobs) })).split('\n');
  const wanted = blobs.filter((_, at) => Number(sizes[at]) <= mostBytes);
  const contents = objectsInBatch(
    await gitBytes(top, ['cat-file', '--batch'], { input: asLines(wanted) }),
    wanted,
    'blob',
  );
  return new Map([...contents].flatMap(([blob, content]) => (content.includes(0) ? [] : [[blob, content.toString()]])));
}

/** The text files of a tree that hold any of these phrases. */
export async function filesMentioning(place: Place, tree: string, phrases: readonly string[]): Promise<string[]> {
  const args = ['grep', '-l', '-I', '-z', '-F', '--no-color', '--full-name', '-f', '-', tree];
  const { stdout } = await tryGit(topOf(place), args, { input: phrases.join('\n') });
  const found = stdout.toString().split('\0').filter(Boolean);
  return found.map((record) => fromRoot(place, record.slice(tree.length + 1)));
}

export async function filesIn(place: Place, tree: string): Promise<string[]> {
  return (await gitRecords(topOf(place), ['ls-tree', '-r', '-z', '--name-only', tree])).map((file) =>
    fromRoot(place, file),
  );
}
