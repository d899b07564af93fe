// What takes git, and the items' changes, to answer.
import { pathsOf, sameVersion } from '../../core/changes';
import { filesOf } from '../../git/diff';
import { treeOf, versionsIn } from '../../git/objects';
import { saveChange } from '../../runs/change/saving';
import { pathsHere, worksIn } from '../../runs/change/work';
import { pruneDaily } from '../../runs/pruning';
import { relocateRun } from '../../runs/start';
import { catchUp } from '../../runs/transaction';
import { openBoard } from '../../store/board';
import { loadItem } from '../../store/item';
import { liveLease } from '../../store/leases';
import type { Place } from '../../store/place';

/** The files in which all that is uncommitted is this run's. */
export async function ownFiles(place: Place, run: string): Promise<string[]> {
  const lease = liveLease(place, run);
  const { change, live, shared = [] } = lease?.contract ? await saveChange(place, lease) : {};
  if (!change || !live) return [];
  const files = await filesOf(place, change);
  const [committed, disk] = await Promise.all(
    [await treeOf(place, live.seen.commit), live.seen.tree].map((tree) => versionsIn(place, tree, pathsOf(files))),
  );
  const own = files.filter(
    ({ path, before, after }) => sameVersion(committed?.get(path), before) && sameVersion(disk?.get(path), after),
  );
  return pathsOf(own).filter((path) => !shared.includes(path));
}

/** By file, the item whose change it holds, for the items that are not done. */
export function unreviewedFiles(place: Place): Record<string, string> {
  const board = openBoard(place);
  const open = worksIn(place).filter(
    ({ item }) => ![undefined, 'done', 'dropped'].includes(loadItem(board, item)?.history.state.status),
  );
  return Object.fromEntries(open.flatMap((work) => pathsHere(work, place).map((path) => [path, work.item])));
}

export function upgrade(place: Place): Promise<void> {
  return catchUp(openBoard(place));
}

export function followChat(place: Place, run: string): Promise<void> {
  return relocateRun(openBoard(place), run);
}

export function prune(place: Place): Promise<void> {
  return pruneDaily(openBoard(place));
}
