// A change that is dropped or passed over leaves the checkout, and stays on its ref. The decision and the move are two writes, so the
// item is noted first, and whoever finds the note after a kill does the rest.
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { Records } from '../../store/local-state';
import { withLock } from '../../store/lock';
import { mendFolder } from '../leftovers';
import { endTry } from '../pool/trying';
import { withLeftBehind } from './left-behind';
import { takeOut } from './moving';
import { isPassedOver, noteTrouble, readWork, type Work } from './work';

export const dropping = new Records<string>('dropping');

/** What a run left behind when it went to another worktree leaves now, or else the record's site names it. */
async function takeAllOut(board: Board, before: Work): Promise<void> {
  const work = await takeOut(
    board,
    {
      ...before,
      stays: false,
      droppedFrom: before.site?.worktree ?? before.droppedFrom,
    },
    'drop',
  );
  if (work.leftIn && !work.site) await takeOut(board, await withLeftBehind(board, work), 'drop');
}

/** Needs the lock on changes. */
export async function finishDrops(board: Board): Promise<void> {
  for (const item of dropping.all(board)) {
    const work = readWork(board, item);
    await withLock(board, () => mendFolder(board, item));
    const state = loadItem(board, item)?.history.state;
    if (state && (state.status === 'dropped' || isPassedOver(state, work)) && !work.landed) {
      await takeAllOut(board, work)
        .then(() => endTry(board, item))
        .catch((error: unknown) => noteTrouble(board, item, 'move', error));
    }
    dropping.remove(board, item);
  }
}
