import * as z from 'zod';
import { filledSchema } from '../../core/questions';
import { requireLease } from '../../runs/live-run';
import { endRun } from '../../runs/end';
import { receiptReply } from '../briefing/receipt';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { runInput } from './inputs';

export const release = defineTool({
  verb: 'release',
  title: 'Give up a run',
  description: 'Give up your run, with the reason. Your work is kept for the next one.',
  input: z.strictObject({ run: runInput, reason: filledSchema }),
  run: ({ board }, { run, reason }) =>
    changeBoard(board, () => {
      const lease = requireLease(board, run);
      return endRun(board, lease, { type: 'released', data: { run: lease.run, reason } }).then(receiptReply);
    }),
});
