import * as z from 'zod';
import { afterClaim, afterSetback, afterWork, type Health, HEALTHY, isOutage } from '../../core/outage';
import type { Queue } from '../../core/queue';
import { paragraphs } from '../../core/text';
import { receiptLine } from '../../core/wording/dispatching';
import { describeOutage, describeUnclaimable } from '../../core/wording/left-over';
import type { Board } from '../../store/board';
import { readQueueState, updateQueueState } from '../../store/queue-state';
import { followBranches } from '../../runs/pull/follow';
import { nextToStart, WORKER_AGENTS, workerPrompt } from '../../runs/dispatch';
import { currentQueue, queueRefusal } from '../../runs/queue';
import { whyNotDispatch } from '../../runs/scheduler/control';
import { type Assignment, failOpenRuns, hasWorked, liveRunsOf, receiptsOf } from '../../runs/worker-runs';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { idInput, kindInput } from './inputs';

const MOST_RECEIPTS = 8;
/** A dispatcher that never says `finished` must still not hand out one item for ever. */
const HAND_OUTS_BEFORE_SETTLING = 3;

/** Fails the run that an ended worker left open, and gives what its end shows of the agent. */
async function settle(board: Board, worker: Assignment, agent: string, health: Health): Promise<Health> {
  const [open] = liveRunsOf(board, worker);
  if (!open && !receiptsOf(board, worker).length) return afterSetback(health, worker.item, 'unclaimed');
  const claimed = afterClaim(!open || hasWorked(board, open) ? afterWork(health) : health, worker.item);
  await failOpenRuns(board, worker, 'The worker ended without a receipt.', agent);
  return open ? afterSetback(claimed, worker.item, 'died') : claimed;
}

/** For a queue that has ready items, of which none is handed out. */
function whyNone({ ready }: Queue, health: Health, agent: string): { state: string; message: string; next: string } {
  if (isOutage(health))
    return {
      state: 'outage',
      message: describeOutage(agent),
      next: 'Stop, and tell the person what the last worker said.',
    };
  if (ready.every(({ id }) => health.unclaimable.includes(id)))
    return {
      state: 'waiting-on-you',
      message: describeUnclaimable(ready.map(({ id }) => id)),
      next: 'Stop, and tell the person.',
    };
  return {
    state: 'busy',
    message: 'Each ready item names a file that a live run names too.',
    next: 'Stop, and tell the person.',
  };
}

export const batch = defineTool({
  verb: 'batch',
  title: 'Ask the queue',
  description: 'For a dispatcher: the receipts since the last call, and the next item to start a worker on.',
  input: z.strictObject({
    for: kindInput,
    finished: idInput.optional().describe('The item whose worker has just ended'),
  }),
  async run(call, { for: kind = 'implement', finished }) {
    const { board, agent } = call;
    await followBranches(board);
    await call.catalog();
    return changeBoard(board, async () => {
      const { handedOut, unread: unreadBefore, health: known } = readQueueState(board);
      let health = (handedOut && known) || HEALTHY;
      let queue = currentQueue(board, await call.catalog(), kind);
      const hasEnded = finished !== undefined && handedOut?.item.toUpperCase() === finished.toUpperCase();
      const repeated =
        !hasEnded && !unreadBefore && queue.state === 'ready' && queue.ready.some(({ id }) => id === handedOut?.item);
      if (handedOut && (hasEnded || (repeated && handedOut.times >= HAND_OUTS_BEFORE_SETTLING))) {
        health = await settle(board, { ...handedOut, for: kind }, agent, health);
        queue = currentQueue(board, await call.catalog(), kind);
      }
      const { receipts: all, unread } = readQueueState(board);
      const receipts = unread ? all.slice(-Math.min(unread, MOST_RECEIPTS)) : [];
      const rival = whyNotDispatch(board, [kind]);
      const mayStart = queue.state === 'ready' && !rival && !isOutage(health);
      const id = mayStart ? nextToStart(board, kind, queue.ready, health)?.id : undefined;
      const times = repeated ? (handedOut?.times ?? 0) + 1 : 1;
      const stillOut = queue.state === 'busy' && !rival ? handedOut : undefined;
      updateQueueState(board, {
        unread: 0,
        health,
        handedOut: id ? { item: id, at: new Date().toISOString(), times } : stillOut,
      });

      const { problems } = queue;
      const { state, message, next } = rival
        ? { state: 'busy', message: rival.message, next: 'Stop, and tell the person.' }
        : queue.state === 'ready' && !id
          ? whyNone(queue, health, agent)
          : { ...queue, next: queueRefusal(queue).next };
      const prompt = id && workerPrompt(id, kind);
      const again = (item: string): string => `gateboard_batch ${JSON.stringify({ for: kind, finished: item })}`;
      const waiting = stillOut ? `If the worker of ${stillOut.item} has ended, call ${again(stillOut.item)}.` : next;
      return {
        text: paragraphs(receipts.map(receiptLine).join('\n'), [message, ...problems].join('\n')),
        next: id
          ? `Start one fresh "${WORKER_AGENTS[kind]}" subagent (a general-purpose one, if that is not offered) with only this prompt: ${prompt} When it has ended, call ${again(id)}.`
          : waiting,
        data: { state, message, problems, id, prompt, receipts },
      };
    });
  },
});
