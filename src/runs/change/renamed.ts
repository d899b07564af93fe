// An item's work is kept under its folder's name, which the person may change.
import type { Item } from '../../core/item';
import { implementingRuns } from '../../core/log/trail';
import { moveRefs } from '../../git/refs';
import type { Board } from '../../store/board';
import { exactId } from '../../store/item-ids';
import { endedLease } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { followChange } from '../pull/adopting';
import { type Work, works } from './work';

/** An item's work, also where its last run left that under another name, or where a branch has brought it. */
export async function workOf(board: Board, item: Item): Promise<Work> {
  const { id, history } = item;
  const runs = implementingRuns(history.state.trail);
  const former = runs.map((run) => endedLease(board, run)?.item).findLast(Boolean);
  const isRenamed = former && former !== id && [undefined, id].includes(exactId(board, former));
  if (isRenamed && works.read(board, former)?.item === former) {
    await withChangesLock(board, async () => {
      const work = works.read(board, former);
      if (!work) return;
      await moveRefs(board, former, id);
      works.write(board, { ...work, item: id });
      // Where letter case does not count, both names may lead to one record.
      if (works.read(board, former)?.item === former) works.remove(board, former);
    });
  }
  return followChange(board, item);
}
