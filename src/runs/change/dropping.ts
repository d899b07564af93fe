// A dropped item's change leaves the checkout, and stays on its ref. The decision and the move are two writes, so the
// item is noted first, and whoever finds the note after a kill does the rest.
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { Records } from '../../store/local-state';
import { endTry } from '../pool/trying';
import { takeOut } from './moving';
import { noteTrouble, readWork } from './work';

export const dropping = new Records<string>('dropping');

/** Needs the lock on changes. */
export async function finishDrops(board: Board): Promise<void> {
  for (const item of dropping.all(board)) {
    const work = readWork(board, item);
    if (loadItem(board, item)?.history.state.status === 'dropped' && !work.landed) {
      await takeOut(board, { ...work, stays: false, droppedFrom: work.site?.worktree ?? work.droppedFrom })
        .then(() => endTry(board, item))
        .catch((error: unknown) => noteTrouble(board, item, 'move', error));
    }
    dropping.remove(board, item);
  }
}
