// Makes a change on top of something else. Git does all the merging, in memory.
import { type Change, type FileChange, pathsOf, sameVersion, type Version } from '../core/changes';
import type { Place } from '../store/place';
import { changeOf } from './diff';
import { commitOf, treeHolding, versionsIn } from './objects';
import { fromRoot, topOf } from './paths';
import { gitFailure, tryGit } from './run';

export interface Merged {
  /** The files in `conflicts` hold conflict markers. */
  tree: string;
  conflicts: string[];
}

export async function mergeOnto(place: Place, { base, head }: Change, onto: string): Promise<Merged> {
  if (base === head || head === onto) return { tree: onto, conflicts: [] };
  if (base === onto) return { tree: head, conflicts: [] };
  // Before 2.40, git takes the base only from the history of the two sides.
  const root = await commitOf(place, base, null, 'base');
  const sides = await Promise.all([commitOf(place, onto, root, 'current'), commitOf(place, head, root, 'item')]);
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ...sides];
  const result = await tryGit(topOf(place), args, { config: { 'merge.directoryRenames': 'false' } });
  const [tree, ...conflicts] = result.stdout.toString().split('\0').filter(Boolean);
  if (!tree || (result.exitCode !== 0 && !conflicts.length)) throw gitFailure(args, result);
  return { tree, conflicts: conflicts.map((file) => fromRoot(place, file)) };
}

/** The same for single files, each on top of its own `onto`. A file that conflicts is missing from the result. */
export async function mergeFiles(
  place: Place,
  files: readonly (FileChange & { onto: Version | null })[],
): Promise<Map<string, Version | null>> {
  const merged = new Map<string, Version | null>();
  const contested = files.filter(({ path, before, after, onto }) => {
    if (sameVersion(onto, before) || sameVersion(onto, after)) merged.set(path, after);
    else if (sameVersion(before, after)) merged.set(path, onto);
    return !merged.has(path) && after && onto;
  });
  if (!contested.length) return merged;
  const [change, current] = await Promise.all([
    changeOf(place, contested),
    treeHolding(
      place,
      contested.map(({ path, onto }) => [path, onto]),
    ),
  ]);
  const { tree, conflicts } = await mergeOnto(place, change, current);
  const versions = await versionsIn(place, tree, pathsOf(contested));
  for (const { path } of contested) {
    const version = versions.get(path);
    if (version && !conflicts.includes(path)) merged.set(path, version);
  }
  return merged;
}

/** The same, on top of the versions in `onto`. A file that those lack is taken not to exist. */
export function mergeFilesOnto(
  place: Place,
  files: readonly FileChange[],
  onto: ReadonlyMap<string, Version | null>,
): Promise<Map<string, Version | null>> {
  return mergeFiles(
    place,
    files.map((file) => ({ ...file, onto: onto.get(file.path) ?? null })),
  );
}
