import { changeToLand } from '../../runs/change/work';
import { type Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { Refusal } from '../../core/refusal';
import { filesOf } from '../../git/diff';
import { takeSnapshot } from '../../git/snapshot';
import { workOf } from '../../runs/change/renamed';
import { endRun, saveEndedRuns } from '../../runs/end';
import { cancelJob, runJobHere, type Working } from '../../runs/jobs/job';
import { jobOf } from '../../runs/jobs/records';
import { gatherEvidence } from '../../runs/jobs/testing';
import { fillTree } from '../../runs/pool/filling';
import { changeToRun } from '../../runs/pool/lending';
import { withTree } from '../../runs/pool/pool';
import { runSetup } from '../../runs/pool/setup';
import { excusing, updateEvidence } from '../../runs/proof/kept';
import { catchUp, changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { logError } from '../../store/error-log';
import { loadItem, requireItem } from '../../store/item';
import { liveLease } from '../../store/leases';
import { withChangesLock, withLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';
import { readQueueState, updateQueueState } from '../../store/queue-state';
import type { Person } from '../../store/seals';
import { decide, requireSeen, type Seen } from './decide';

/** Ends a run's rights at once, even where its item is unreadable or gone. */
export async function stopRun(board: Board, person: Person, id: string, run: string): Promise<void> {
  if (!liveLease(board, run)) await catchUp(board);
  await withLock(board, async () => {
    if (readQueueState(board).handedOut) updateQueueState(board, { paused: true, handedOut: undefined });
    const item = loadItem(board, id);
    const stop: Decision = { type: 'stopped', data: { run } };
    const writable = item && !board.problem && !item.unreadable && !item.lostHistory;
    if (writable && !whyNot(item.history.state, stop)) await decide(board, person, item, stop);
    const lease = liveLease(board, run);
    if (lease) await endRun(board, { ...lease, stopped: true });
  });
  await saveEndedRuns(board).catch((error: unknown) => logError(board, 'saving a change', error));
}

/** Unlike a new approval, this keeps the evidence that the stopped run had recorded. */
export async function requeue(board: Board, person: Person, seen: Seen): Promise<void> {
  await changeBoard(board, () => {
    const item = requireSeen(board, seen);
    const { stopped } = item.history.state;
    if (!stopped) throw new Refusal({ kind: 'notStopped' });
    return decide(board, person, item, { type: 'requeued', data: { run: stopped.run } });
  });
}

export function pauseQueue(board: Board, paused: boolean): Promise<void> {
  return withLock(board, () => updateQueueState(board, { paused }));
}

/** In the checkout, unless the change is not all there. Then in a clean tree, on the tip of the branch. */
export async function retest(board: Board, id: string): Promise<void> {
  const item = await changeBoard(board, () => requireItem(board, id));
  const { contract } = item.history.state;
  if (!contract?.test) throw new Refusal({ kind: 'nothingToRetest', item: item.id });
  const work = await workOf(board, item);
  const change = changeToLand(item, work);
  const checkout = personsCheckout(board);
  const isHere = !change || (work.site?.worktree === checkout.worktree && work.site.present === change.head);

  async function testIn(place: Board, working: Working): Promise<void> {
    const tested = { tree: (await takeSnapshot(place)).tree, changes: change ? await filesOf(board, change) : [] };
    const found = await gatherEvidence(place, working, excusing(contract!, work), tested);
    const recheck = {
      ...found,
      outcome: found.outcome === 'red' ? 'failing' : found.outcome,
      why: found.outcome === 'void' ? found.why : undefined,
    } as const;
    await withChangesLock(board, () => updateEvidence(board, item.id, { recheck }));
  }
  await runJobHere(
    board,
    { kind: 'test', item: item.id, worktree: isHere ? checkout.worktree : undefined },
    async (working) => {
      if (isHere) return testIn(checkout, working);
      return withTree(board, async (tree) => {
        const { commit, files } = await changeToRun(board, work);
        await fillTree(tree, commit, files);
        await runSetup(tree, working);
        await testIn(tree, working);
      });
    },
  );
}

export function cancelTests(board: Board, id: string): void {
  const job = jobOf(board, id);
  if (job) cancelJob(board, job);
}
