import { dropping, finishDrops } from '../../runs/change/dropping';
import { workOf } from '../../runs/change/renamed';
import { changeBoard, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';

/** `changeBoard`, for decisions that may drop these items or pass over their reports. Such a change then leaves the checkout. */
export function changeBoardDropping<Result>(
  board: Board,
  ids: readonly string[],
  decideAll: () => Promise<Result>,
): Promise<Result> {
  return changeWork(board, async () => {
    for (const id of ids) {
      const { item } = await workOf(board, requireItem(board, id));
      dropping.write(board, item, item);
    }
    return changeBoard(board, decideAll).finally(() => finishDrops(board));
  });
}
