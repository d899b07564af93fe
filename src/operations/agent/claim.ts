import * as z from 'zod';
import { howToTakeUp } from '../../core/guard/denials';
import { matchIds } from '../../core/ids';
import { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { leasesIn } from '../../store/leases';
import { briefOf } from '../runs/brief';
import type { LiveRun } from '../runs/live-run';
import { currentQueue, queueRefusal } from '../runs/queue';
import { requireSeen } from '../runs/seen-claims';
import { startRun } from '../runs/starting';
import { takeUpRun } from '../runs/taking-up';
import { defineTool, onePage, pauseCall } from '../tool';
import type { Call } from '../tool';
import { changeBoard } from '../transaction';
import { idInput, kindInput, runInput } from './inputs';

const WAIT_POLL_MS = 300;

async function claimOnce(call: Call, id: string | undefined, kind: RunKind): Promise<LiveRun> {
  const { board } = call;
  if (id) return changeBoard(board, () => startRun(board, requireItem(board, id), kind, call));
  // A first index takes a while, so it is built before the lock is taken, and only caught up under it.
  await call.catalog();
  return changeBoard(board, async () => {
    const queue = await currentQueue(board, await call.catalog(), kind);
    const [first] = queue.ready;
    if (queue.state !== 'ready' || !first) throw queueRefusal(queue);
    return startRun(board, requireItem(board, first.id), kind, call);
  });
}

/** A chat under a new id finds its own run in the way. */
function withWayBack(board: Board, refusal: Refusal, id: string | undefined, kind: RunKind): Refusal {
  const inTheWay = ['claimed', 'busy'].includes(refusal.code) ? leasesIn(board, 'live') : [];
  const lease = inTheWay.find((live) => live.for === kind && (!id || matchIds(id, [live.item]).length > 0));
  return lease ? new Refusal(refusal.code, refusal.message, `${refusal.next} ${howToTakeUp(lease.run)}`) : refusal;
}

async function claimWhenFree(call: Call, id: string | undefined, kind: RunKind, wait = false): Promise<LiveRun> {
  const deadline = Date.now() + (wait ? (call.longestWaitSeconds ?? Infinity) * 1000 : 0);
  for (;;) {
    try {
      return await claimOnce(call, id, kind);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== 'busy' || Date.now() >= deadline || call.signal?.aborted)
        throw withWayBack(call.board, error, id, kind);
    }
    await pauseCall(call, WAIT_POLL_MS);
  }
}

export const claim = defineTool({
  verb: 'claim',
  title: 'Claim an item',
  description:
    'Start a run, and get its id and brief. You cannot edit files without one. With no id, takes the next ready item.',
  input: z.strictObject({
    id: idInput.optional(),
    for: kindInput,
    wait: z.boolean().optional().describe('Wait while another implementation runs'),
    run: runInput.optional().describe('Your own run, to take up after a fork, clear or resume'),
  }),
  async run(call, { id, for: kind = 'implement', wait, run }) {
    requireSeen(call, { id, for: kind, run });
    const live = await (run ? takeUpRun(call, run) : claimWhenFree(call, id, kind, wait));
    return onePage(call, await briefOf(call, live), { run: live.lease.run });
  },
});
