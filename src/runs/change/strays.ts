// What commands changed beyond their chats' rights, until it is undone, or the person has had their say.
import { isOnBoard, pathsOf, sameVersion } from '../../core/changes';
import { scopeMatcher } from '../../core/globs';
import { versionsOnDisk } from '../../git/capture';
import { changeOf } from '../../git/diff';
import { keepTrees, moveRefs } from '../../git/refs';
import type { Lease } from '../../store/leases';
import { inWorktree, type Place } from '../../store/place';
import { readStrays, type Stray, strays } from '../../store/strays';
import { adoptEdits } from './adopting';
import type { Work } from './work';

const ownerOf = ({ id }: Stray): string => `stray-${id}`;

/** One that has no file left is removed. */
export async function saveStray(place: Place, stray: Stray): Promise<void> {
  if (!stray.changes.length) {
    strays.remove(place, stray.id);
    return moveRefs(place, ownerOf(stray));
  }
  // What a command overwrote may have no other copy.
  const { base, head } = await changeOf(place, stray.changes);
  await keepTrees(place, ownerOf(stray), 'head', [base, head]);
  strays.write(place, stray, stray.id);
}

/** Each with only the files that have not been put back. One that is wholly undone is forgotten. */
export async function openStrays(board: Place): Promise<Stray[]> {
  const open: Stray[] = [];
  for (const stray of readStrays(board)) {
    const place = inWorktree(board, stray.worktree);
    const disk = place && (await versionsOnDisk(place, pathsOf(stray.changes)));
    const changes = stray.changes.filter(
      ({ path, before }) => disk && !(disk.has(path) && sameVersion(disk.get(path), before)),
    );
    if (changes.length) open.push({ ...stray, changes });
    else await saveStray(board, { ...stray, changes });
  }
  return open;
}

/** What stops a run's report: its item's strays, and work inside its scope that was done with no run, and is in no diff. */
export async function strayedPaths(place: Place, lease: Lease): Promise<string[]> {
  const inScope = scopeMatcher(lease.contract?.scope ?? []);
  return (await openStrays(place)).flatMap(({ item, worktree, changes, unsure }) => {
    if (unsure) return [];
    if (item === lease.item) return pathsOf(changes);
    return !item && worktree === lease.worktree ? pathsOf(changes).filter(inScope) : [];
  });
}

/** A path that the person has allowed since is the item's, with what was done to it before. Needs the lock on changes. */
export async function adoptAllowedStrays(place: Place, before: Work, scope: readonly string[]): Promise<Work> {
  const inScope = scopeMatcher(scope);
  const isAllowed = ({ path }: { path: string }): boolean => inScope(path) && !isOnBoard(path);
  let work = before;
  for (const stray of await openStrays(place)) {
    if (stray.item !== work.item || stray.worktree !== place.worktree || !stray.changes.some(isAllowed)) continue;
    const allowed = stray.changes.filter(isAllowed);
    work = await adoptEdits(
      place,
      stray.unsure ? { ...work, shared: [...work.shared, ...pathsOf(allowed)] } : work,
      allowed,
    );
    await saveStray(place, { ...stray, changes: stray.changes.filter((change) => !isAllowed(change)) });
  }
  return work;
}
