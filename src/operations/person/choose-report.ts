// The person says which of an item's rival reports counts.
import { rivalsIn } from '../../core/log/rivals';
import type { Board } from '../../store/board';
import type { Person } from '../../store/seals';
import { decide, requireSeen, type Seen } from './decide';
import { changeBoardDropping } from './drops';

/** If this clone made a report that is passed over, its change leaves the checkout, as a dropped one does. */
export async function chooseReport(board: Board, person: Person, seen: Seen, run: string): Promise<void> {
  await changeBoardDropping(board, [seen.id], () => {
    const item = requireSeen(board, seen);
    const over = rivalsIn(item.history.state).flatMap((rival) => (rival.run === run ? [] : rival.run));
    return decide(board, person, item, { type: 'chosen', data: { run, over: over.sort() } });
  });
}
