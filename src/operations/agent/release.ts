import * as z from 'zod';
import { filledSchema } from '../../core/questions';
import { requireRun } from '../runs/live-run';
import { endRun } from '../runs/receipt';
import { defineTool } from '../tool';
import { changeBoard } from '../transaction';
import { runInput } from './inputs';

export const release = defineTool({
  verb: 'release',
  title: 'Give up a run',
  description: 'Give up your run, with the reason. Your work is kept for the next one.',
  input: z.strictObject({ run: runInput, reason: filledSchema }),
  run: ({ board }, { run, reason }) =>
    changeBoard(board, () => {
      const live = requireRun(board, run);
      return endRun(board, live, { type: 'released', data: { run: live.lease.run, reason } });
    }),
});
