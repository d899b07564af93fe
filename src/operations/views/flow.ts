import { FlowTally } from '../../core/flow';
import type { Flow } from '../../core/views/board';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { itemIds } from '../../store/item-ids';
import { inSlices } from '../../store/slices';

export async function boardFlow(board: Board): Promise<Flow> {
  const tally = new FlowTally(Date.now());
  await inSlices(itemIds(board), (id) => {
    const item = loadItem(board, id);
    // An imported item's times are those of the import.
    if (item && (!item.file.imported || item.history.state.contract)) tally.add(item.history.state);
  });
  return tally.flow();
}
