// An item's work is kept under its folder's name, which the person may change.
import type { Item } from '../../core/item';
import type { Board } from '../../store/board';
import { exactId } from '../../store/item-ids';
import { endedLease } from '../../store/leases';
import { moveWork } from './record';

/** Gives an item the work that its last run left under another name. Needs the board's lock. */
export function followRename(board: Board, { id, history }: Item): void {
  const runs = history.state.trail.flatMap(({ type, data }) =>
    type === 'claimed' && data.for === 'implement' ? data.run : [],
  );
  const former = runs.map((run) => endedLease(board, run)?.item).findLast(Boolean);
  if (former && former !== id && [undefined, id].includes(exactId(board, former))) moveWork(board, former, id);
}
