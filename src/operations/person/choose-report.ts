// The person says which of an item's rival reports counts.
import { rivalsIn } from '../../core/log/rivals';
import { dropping, finishDrops } from '../../runs/change/dropping';
import { workOf } from '../../runs/change/renamed';
import { changeBoard, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import type { Person } from '../../store/seals';
import { decide, requireSeen, type Seen } from './decide';

/** If this clone made a report that is passed over, its change leaves the checkout, as a dropped one does. */
export function chooseReport(board: Board, person: Person, seen: Seen, run: string): Promise<void> {
  return changeWork(board, async () => {
    const { item: id } = await workOf(board, requireItem(board, seen.id));
    dropping.write(board, id, id);
    await changeBoard(board, () => {
      const item = requireSeen(board, seen);
      const over = rivalsIn(item.history.state).flatMap((rival) => (rival.run === run ? [] : rival.run));
      return decide(board, person, item, { type: 'chosen', data: { run, over: over.sort() } });
    }).finally(() => finishDrops(board));
  });
}
