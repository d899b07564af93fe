// A merge whose conflicts a run is to resolve.
import type { Change } from '../../core/changes';
import { filesOf } from '../../git/diff';
import { type Merged, mergeOnto } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { readVersion, versionsIn } from '../../git/objects';
import type { Place } from '../../store/place';
import type { Work } from './work';

export const MARKER = /^(<{7}|>{7}) [0-9a-f]{40}/m;

/** Git can put no markers into a binary file or a deleted one. Those are `unmerged`, and stay as the item made them. */
export async function mergeForRun(
  place: Place,
  change: Change,
  onto: string,
): Promise<Merged & { unmerged: string[] }> {
  const { tree, conflicts } = await mergeOnto(place, change, onto);
  if (!conflicts.length) return { tree, conflicts, unmerged: [] };
  const [merged, own] = await Promise.all([versionsIn(place, tree, conflicts), filesOf(place, change)]);
  const kept = [];
  for (const { path, after } of own.filter((file) => conflicts.includes(file.path))) {
    const version = merged.get(path);
    if (!version || !MARKER.test((await readVersion(place, version)).toString())) kept.push([path, after] as const);
  }
  return { tree: await editTree(place, tree, kept), conflicts, unmerged: kept.map(([path]) => path) };
}

export function withConflicts(work: Work, merged: { conflicts: string[]; unmerged: string[] }): Work {
  const marked = merged.conflicts.filter((path) => !merged.unmerged.includes(path));
  return {
    ...work,
    conflicts: [...new Set([...work.conflicts, ...marked])],
    unmerged: [...new Set([...(work.unmerged ?? []), ...merged.unmerged])],
  };
}
