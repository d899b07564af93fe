import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import { requireItem } from '../../store/item';
import { briefOf } from '../runs/brief';
import type { LiveRun } from '../runs/live-run';
import { currentQueue, queueRefusal } from '../runs/queue';
import { startRun } from '../runs/starting';
import { defineTool, onePage } from '../tool';
import type { Call } from '../tool';
import { changeBoard } from '../transaction';
import { idInput, kindInput } from './inputs';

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

export const claim = defineTool({
  verb: 'claim',
  title: 'Claim an item',
  description:
    'Start a run, and get its id and brief. You cannot edit files without one. With no id, takes the next ready item.',
  input: z.strictObject({
    id: idInput.optional(),
    for: kindInput,
    wait: z.boolean().optional().describe('Wait while another implementation runs'),
  }),
  positional: ['id'],
  async run(call, { id, for: kind = 'implement', wait }) {
    for (;;) {
      try {
        const live = await claimOnce(call, id, kind);
        return onePage(call, await briefOf(call, live), { run: live.lease.run });
      } catch (error) {
        if (!wait || call.signal?.aborted || !(error instanceof Refusal) || error.code !== 'busy') throw error;
      }
      await sleep(WAIT_POLL_MS);
      if (call.signal?.aborted) throw new Refusal('cancelled', 'The wait was cancelled.', 'Stop here.');
    }
  },
});
