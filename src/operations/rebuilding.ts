// Makes a reported change again, on what it stands on now.
import type { Clash } from '../core/changes';
import type { Item } from '../core/item';
import { mergeOnto } from '../git/merge';
import { keepTrees } from '../git/refs';
import { isOut } from '../runs/change/on-branch';
import { readWork, type Rebuilt, withChange, type Work, works } from '../runs/change/work';
import { updateEvidence } from '../runs/proof/kept';
import { dependenciesOf, fateOf, namesBeneath, shiftsBeneath } from '../runs/stack/beneath';
import { groundOf } from '../runs/stack/ground';
import { changeWork } from '../runs/transaction';
import type { Board } from '../store/board';
import { personsCheckout } from '../store/place';
import { branchOf } from '../store/worktrees';
import { reviewOf } from './views/review';

/** One that lies in a checkout is the person's to move, and one that was made for another branch waits for that branch. */
export function isBoardsToTend(board: Board, work: Work): boolean {
  const branch = branchOf(personsCheckout(board).workDir);
  return !work.site && !isOut(work) && work.madeFor === branch && fateOf(board, work.item) === 'reported';
}

/** Runs `change` unless the item or its change has moved on since `work` was read. */
export function ifUnchanged<Result>(
  board: Board,
  work: Work,
  change: () => Promise<Result>,
): Promise<Result | undefined> {
  return changeWork(board, async () => {
    const now = readWork(board, work.item);
    return now.change?.head === work.change?.head && isBoardsToTend(board, now) ? change() : undefined;
  });
}

/** Keeps what the person may have seen, so that the review can show what is different. */
export async function noteRebuilding(board: Board, item: Item, work: Work, clash?: Clash): Promise<Rebuilt> {
  const { from = work.change!, changed = [], dropped = [] } = work.rebuilt ?? {};
  const said = work.rebuilt?.said ?? (await reviewOf(board, item, work)).callouts.map(({ text }) => text);
  await keepTrees(board, work.item, 'first', [from.base, from.head]);
  const shifts = shiftsBeneath(board, work);
  return {
    from,
    said,
    changed: [...new Set([...changed, ...shifts.changed])],
    dropped: [...new Set([...dropped, ...shifts.dropped])],
    clash: clash ?? work.rebuilt?.clash,
  };
}

export async function rebuild(board: Board, item: Item, work: Work): Promise<Clash | undefined> {
  const { commit, tree: base, standsOn } = await groundOf(board, work.item, namesBeneath(work));
  const { tree: head, conflicts } = await mergeOnto(board, work.change!, base);
  if (conflicts.length) return { items: [], paths: conflicts };
  // A drop can be undone, and then the change stands on that dependency again.
  for (const id of dependenciesOf(board, item))
    if (namesBeneath(work).includes(id) && fateOf(board, id) === 'dropped') standsOn.push({ item: id, head: '' });
  const rebuilt = await noteRebuilding(board, item, work);
  const outdated = { proof: undefined, inLine: undefined, failingAtBase: undefined, recheck: undefined };
  updateEvidence(board, work.item, outdated);
  const next = await withChange(
    board,
    { ...readWork(board, work.item), on: commit, standsOn, rebuilt },
    { base, head },
  );
  works.write(board, { ...next, site: undefined, trouble: undefined });
  return undefined;
}
