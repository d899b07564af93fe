// Clears up after a dispatcher that was killed. Its workers died with it, and their runs would stay live for ever.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Board } from '../../store/board';
import { type Dispatcher, dispatchers, hasDied, lostDispatchers } from '../../store/dispatchers';
import { withLock } from '../../store/lock';
import { readQueueState } from '../../store/queue-state';
import { followLogs } from '../end';
import { failOpenRuns, liveRunsOf } from '../worker-runs';
import { endingFor, keepSummary, summaryOf } from './summary';
import { runLogs } from './worker-log';

/** After the computer has slept, a dispatcher only looks silent, and needs a moment to show that it is there. */
const WAKING_MS = 1500;
const REASON = 'Its dispatcher was killed.';

async function clearUp(board: Board, lost: Dispatcher): Promise<void> {
  for (const worker of lost.workers) {
    const assignment = { ...worker, mark: lost.marks ? worker.mark : undefined };
    for (const { run } of liveRunsOf(board, assignment)) if (worker.log) runLogs.write(board, worker.log, run);
    await failOpenRuns(board, assignment, REASON);
  }
  const receipts = readQueueState(board).receipts.filter(
    ({ run, at, for: kind }) => run && at >= lost.since && lost.kinds.includes(kind) && runLogs.read(board, run),
  );
  const ending = endingFor('interrupted', { kind: 'dispatcherKilled', pid: lost.pid });
  keepSummary(board, summaryOf(board, lost, ending, receipts, []));
  dispatchers.remove(board, lost.id);
}

/** The caller saves the changes of the runs that this ends. */
export async function endAbandonedRuns(board: Board): Promise<void> {
  if (!lostDispatchers(board).every(hasDied)) await sleep(WAKING_MS);
  await withLock(board, async () => {
    await followLogs(board);
    for (const lost of lostDispatchers(board)) await clearUp(board, lost);
  });
}
