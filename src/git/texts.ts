// Reads and searches many files of the repository with few git processes.
import type { Version } from '../core/changes';
import type { Place } from '../store/place';
import { EXECUTABLE } from './objects';
import { fromRoot, topOf } from './paths';
import { git, gitBytes, gitRecords, tryGit } from './run';

const REGULAR = ['100644', EXECUTABLE];

/** By blob. Links, binary files and those over `mostBytes` are left out. */
export async function readTexts(
  place: Place,
  versions: readonly Version[],
  mostBytes: number,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const lines = (blobs: readonly string[]): { input: string } => ({ input: blobs.map((blob) => `${blob}\n`).join('') });
  const blobs = [...new Set(versions.flatMap(({ mode, blob }) => (REGULAR.includes(mode) ? blob : [])))];
  if (!blobs.length) return texts;
  const sizes = (await git(topOf(place), ['cat-file', '--batch-check=%(objectsize)'], lines(blobs))).split('\n');
  const wanted = blobs.map((blob, at) => ({ blob, size: Number(sizes[at]) })).filter(({ size }) => size <= mostBytes);
  const all = await gitBytes(topOf(place), ['cat-file', '--batch='], lines(wanted.map(({ blob }) => blob)));
  // Each content stands between two line feeds.
  let at = 1;
  for (const { blob, size } of wanted) {
    const content = all.subarray(at, at + size);
    if (!content.includes(0)) texts.set(blob, content.toString());
    at += size + 2;
  }
  return texts;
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
