import { refusalFor } from '../core/problems';
import type { Board } from '../store/board';
import { withLock } from '../store/lock';
import { reconcileRuns } from './runs/ending';

/** Every write goes through here: under the lock, and after the leases have caught up with the logs. */
export function changeBoard<Result>(board: Board, change: () => Result | Promise<Result>): Promise<Result> {
  if (board.problem) return Promise.reject(refusalFor(board.problem));
  return withLock(board, async () => {
    await reconcileRuns(board);
    return change();
  });
}
