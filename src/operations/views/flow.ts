import { setImmediate as breathe } from 'node:timers/promises';
import { FlowTally } from '../../core/flow';
import type { Flow } from '../../core/views';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { itemIds } from '../../store/item-ids';

const ITEMS_PER_SLICE = 20;

export async function boardFlow(board: Board): Promise<Flow> {
  const tally = new FlowTally(Date.now());
  for (const [index, id] of itemIds(board).entries()) {
    const item = loadItem(board, id);
    // An imported item's times are those of the import.
    const worked = item && (!item.file.imported || item.history.state.contract);
    if (worked) tally.add(item.history.state);
    if (index % ITEMS_PER_SLICE === 0) await breathe();
  }
  return tally.flow();
}
