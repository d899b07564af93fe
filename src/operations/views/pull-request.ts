import { workOf } from '../../runs/change/renamed';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { branchView } from './branch';
import { reviewOf } from './review';
import { reviewText } from './review-text';

/** `push` is the command that sends the item's branch, where that holds the item as it is and the remote lacks some of it. */
export async function pullRequestOf(
  board: Board,
  id: string,
): Promise<{ push?: string; description: () => Promise<string> }> {
  const item = requireItem(board, id);
  const work = await workOf(board, item);
  return {
    push: (await branchView(board, item, work))?.push,
    description: async () => reviewText(item, await reviewOf(board, item, work)),
  };
}
