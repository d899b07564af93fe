import { whyNot } from '../../core/log/legality';
import type { Decision } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { loadItem, requireItem } from '../../store/item';
import { leasesIn, liveLease } from '../../store/leases';
import { withLock } from '../../store/lock';
import { readQueueState, updateQueueState } from '../../store/queue-state';
import type { Person } from '../../store/seals';
import { finishRun } from '../runs/ending';
import { cancelJob, runningJob, startJob, waitForJob } from '../testing/job';
import { changeBoard } from '../transaction';
import { markHalfMade, readWork, updateWork } from '../work/record';
import { bringBack, setAside } from '../work/set-aside';
import { decide } from './decide';

/** Ends a run's rights at once, even where its item is unreadable or gone. */
export function stopRun(board: Board, person: Person, id: string, run: string): Promise<void> {
  return withLock(board, async () => {
    // Otherwise the dispatcher would start the same item again.
    if (readQueueState(board).handedOut) updateQueueState(board, { paused: true, handedOut: undefined });
    const item = loadItem(board, id);
    const stop: Decision = { type: 'stopped', data: { run } };
    const writable = item && !board.problem && !item.unreadable && !item.removedLog;
    if (writable && !whyNot(item.history.state, stop)) await decide(board, person, item, stop);
    const lease = liveLease(board, run);
    if (lease) await finishRun(board, lease, item);
  });
}

export function pauseQueue(board: Board, paused: boolean): Promise<void> {
  return withLock(board, () => updateQueueState(board, { paused }));
}

/** Unlike the queue, the person may have it merged. Gives the files that were left with conflict markers. */
export function moveUnfinished(
  board: Board,
  id: string,
  action: 'set-aside' | 'bring-back' | 'leave',
): Promise<string[]> {
  return changeBoard(board, async () => {
    const item = requireItem(board, id).id;
    const running = leasesIn(board, 'live').find((lease) => lease.for === 'implement');
    if (running) {
      throw new Refusal('busy', `A run is changing the tree, for ${running.item}.`, 'Wait for it to end, or stop it.');
    }
    const work = readWork(board, item);
    if (!work.unfinished.length)
      throw new Refusal('no-change', `${item} has no unfinished change.`, 'Look at the card again.');
    if (action === 'bring-back') return work.setAside ? bringBack(board, item, 'markers') : [];
    if (action === 'set-aside') await setAside(board, item, 'clean');
    else {
      markHalfMade(board, item, false);
      // Left in the archive, the item starts afresh; left in the tree, it is no longer in anyone's way.
      if (work.setAside)
        updateWork(board, item, { unfinished: [], setAside: false, red: work.reported.length ? work.red : undefined });
    }
    return [];
  });
}

export async function retest(board: Board, programs: string, id: string): Promise<void> {
  const job = await changeBoard(board, () => {
    const item = requireItem(board, id);
    if (!item.history.state.contract?.test) {
      throw new Refusal(
        'no-test-command',
        `The contract of ${item.id} has no test command.`,
        'Set "test" in .gateboard/config.yml.',
      );
    }
    return startJob(board, programs, { item: item.id, tree: readWork(board, item.id).tree });
  });
  await waitForJob(board, job, Infinity);
}

export function cancelTests(board: Board, id: string): void {
  const job = runningJob(board);
  if (job?.item === id) cancelJob(job);
}
