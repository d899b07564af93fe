import * as z from 'zod';
import { filledSchema } from '../../core/questions';
import { withoutSecrets } from '../../proof/scan/secrets';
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
  async run({ board }, input) {
    const { run, reason } = await withoutSecrets(input);
    return changeBoard(board, () => {
      const lease = requireLease(board, run);
      return endRun(board, lease, { type: 'released', data: { run: lease.run, reason } }).then(receiptReply);
    });
  },
});
