import fs from 'node:fs';
import { scopeMatcher } from '../../core/globs';
import type { Lease } from '../../store/leases';
import type { Place } from '../../store/place';
import { readStrays, removeStray } from '../../store/strays';
import type { Stray } from '../../store/strays';
import { differingPaths, reversed } from '../../workspace/restore';
import { pathsOf } from './change';
import { workspaceOf } from './record';

/** Each with only the files that have not been put back. One that is wholly undone is forgotten. */
export async function openStrays(place: Place): Promise<Stray[]> {
  const open: Stray[] = [];
  for (const stray of readStrays(place)) {
    const left = fs.existsSync(stray.tree)
      ? await differingPaths(workspaceOf(place, stray), reversed(stray.changes))
      : [];
    if (left.length) open.push({ ...stray, changes: stray.changes.filter(({ path }) => left.includes(path)) });
    else removeStray(place, stray);
  }
  return open;
}

/** What stops a run's report: its item's strays, and work inside its scope that was done with no run, and is in no diff. */
export async function strayedPaths(place: Place, lease: Lease): Promise<string[]> {
  const inScope = scopeMatcher(lease.contract?.scope ?? []);
  return (await openStrays(place)).flatMap(({ item, tree, changes }) => {
    if (item === lease.item) return pathsOf(changes);
    return !item && tree === lease.tree ? pathsOf(changes).filter(inScope) : [];
  });
}
