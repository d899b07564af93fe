// Every write to a board goes through here, after whatever a kill or an upgrade left half done has been finished.
import { refusalFor } from '../core/problems';
import { finishHomecoming, homecoming } from '../store/away';
import type { Board } from '../store/board';
import { lostDispatchers } from '../store/dispatchers';
import { logError } from '../store/error-log';
import { leasesIn } from '../store/leases';
import { holdsChangesLock, withChangesLock, withLock } from '../store/lock';
import { boardCommits, finishBoardCommit } from './branches/board-commit';
import { dropping, finishDrops } from './change/dropping';
import { finishMove, moves } from './change/moving';
import { followLogs, saveEndedRuns } from './end';
import { finishLanding, landings } from './landing/finishing';
import { mendFolder } from './leftovers';
import { freeBranches, treesLeftOnBranch } from './pool/pool';
import { branchMoves, finishBranchMove } from './pull/advancing';
import { hasOldState } from './upgrade/old-state';

/** A step that fails is logged, and blocks nothing else. */
async function finishEach(board: Board, steps: ((board: Board) => Promise<unknown>)[]): Promise<void> {
  for (const step of steps)
    await step(board).catch((error: unknown) => logError(board, 'finishing what was cut short', error));
}

/** It costs a few looks at the disk when there is nothing to do. */
export async function catchUp(board: Board): Promise<void> {
  const due =
    hasOldState(board) ||
    moves.read(board) ||
    landings.read(board) ||
    branchMoves.read(board) ||
    homecoming.read(board) ||
    boardCommits.read(board) ||
    dropping.all(board).length ||
    leasesIn(board, 'saving').length ||
    lostDispatchers(board).length ||
    treesLeftOnBranch(board).length;
  if (!due || board.problem || holdsChangesLock(board)) return;
  const upgrade = async (): Promise<unknown> =>
    hasOldState(board) && (await import('./upgrade/carry-over')).carryOver(board);
  const endAbandonedRuns = async (): Promise<unknown> =>
    lostDispatchers(board).length && (await import('./scheduler/abandoned')).endAbandonedRuns(board);
  await withChangesLock(board, () =>
    finishEach(board, [
      upgrade,
      finishMove,
      finishLanding,
      finishBranchMove,
      finishBringingHome,
      finishBoardCommit,
      endAbandonedRuns,
      endAndSave,
      finishDrops,
      freeBranches,
    ]),
  );
}

async function finishBringingHome(board: Board): Promise<void> {
  await withLock(board, () => {
    const item = homecoming.read(board);
    finishHomecoming(board);
    if (item) mendFolder(board, item);
  });
}

async function endAndSave(board: Board): Promise<void> {
  await withLock(board, () => followLogs(board));
  await saveEndedRuns(board);
}

export async function changeBoard<Result>(board: Board, change: () => Result | Promise<Result>): Promise<Result> {
  if (board.problem) throw refusalFor(board.problem);
  await catchUp(board);
  try {
    return await withLock(board, async () => {
      await followLogs(board);
      return change();
    });
  } finally {
    await saveEndedRuns(board).catch((error: unknown) => logError(board, 'saving a change', error));
  }
}

/** For work on items' changes, during which git runs and the board's own lock stays free. */
export async function changeWork<Result>(board: Board, change: () => Promise<Result>): Promise<Result> {
  await changeBoard(board, () => {});
  return withChangesLock(board, async () => {
    // Another process may have been killed while this one waited.
    await finishEach(board, [finishMove, finishLanding, finishBranchMove, finishBoardCommit]);
    await saveEndedRuns(board);
    return change();
  });
}
