import * as z from 'zod';
import { paragraphs } from '../../core/text';
import type { Board } from '../../store/board';
import { readQueueState, updateQueueState } from '../../store/queue-state';
import { WORKER_AGENTS, settleWorker, workerPrompt } from '../../runs/dispatch';
import { currentQueue, queueRefusal } from '../../runs/queue';
import { receiptLine } from '../briefing/receipt';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { idInput, kindInput } from './inputs';

const MOST_RECEIPTS = 8;
/** A dispatcher that never says `finished` must still not hand out one item for ever. */
const HAND_OUTS_BEFORE_FAILING = 3;

function workerHasEnded(board: Board, finished: string | undefined): boolean {
  const { handedOut } = readQueueState(board);
  return finished ? handedOut?.item.toUpperCase() === finished.toUpperCase() : false;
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
    await call.catalog();
    return changeBoard(board, async () => {
      const { handedOut, unread: unreadBefore } = readQueueState(board);
      let queue = currentQueue(board, await call.catalog(), kind);
      const repeated = !unreadBefore && queue.state === 'ready' && queue.ready[0]?.id === handedOut?.item;
      if (handedOut && (workerHasEnded(board, finished) || (repeated && handedOut.times >= HAND_OUTS_BEFORE_FAILING))) {
        await settleWorker(board, { ...handedOut, for: kind }, agent, 'The worker ended without a receipt.');
        queue = currentQueue(board, await call.catalog(), kind);
      }
      const { receipts: all, unread } = readQueueState(board);
      const receipts = unread ? all.slice(-Math.min(unread, MOST_RECEIPTS)) : [];
      const id = queue.state === 'ready' ? queue.ready[0]?.id : undefined;
      const times = repeated && !unread ? (handedOut?.times ?? 0) + 1 : 1;
      const stillOut = queue.state === 'busy' ? handedOut : undefined;
      updateQueueState(board, {
        unread: 0,
        handedOut: id ? { item: id, at: new Date().toISOString(), times } : stillOut,
      });

      const { state, message, problems } = queue;
      const prompt = id && workerPrompt(id, kind);
      const again = (item: string): string => `gateboard_batch ${JSON.stringify({ for: kind, finished: item })}`;
      const waiting = stillOut
        ? `If the worker of ${stillOut.item} has ended, call ${again(stillOut.item)}.`
        : queueRefusal(queue).next;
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
