import fs from 'node:fs';
import type { Place } from '../../store/place';
import { readStrays, removeStray } from '../../store/strays';
import type { Stray } from '../../store/strays';
import { differingPaths, reversed } from '../../workspace/restore';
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
