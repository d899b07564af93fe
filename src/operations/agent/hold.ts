import * as z from 'zod';
import { leavesRoot } from '../../core/documents/plan';
import { TDD_MODES } from '../../core/log/events';
import { askedQuestionSchema, checkQuestions, filledSchema } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { withoutSecrets } from '../../proof/scan/secrets';
import { readWork } from '../../runs/change/work';
import { requireRun } from '../../runs/live-run';
import { endRun } from '../../runs/end';
import { receiptReply } from '../briefing/receipt';
import { defineTool } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { runInput } from './inputs';

export const hold = defineTool({
  verb: 'hold',
  title: 'Ask a question',
  description:
    'Ask the person what the repository cannot answer, or for more paths. This ends your run; your work is kept.',
  input: z.strictObject({
    run: runInput,
    questions: z.array(askedQuestionSchema).describe('1 to 8. A choice has 2 to 8 options; "Other" is added'),
    reason: filledSchema.describe('Why you cannot go on'),
    paths: z.array(z.string().min(1).max(500)).max(50).optional().describe('Globs to add to the scope'),
    tdd: z.enum(TDD_MODES).optional().describe('Another mode'),
  }),
  async run({ board }, input) {
    const { run, questions, reason, paths = [], tdd } = await withoutSecrets(input);
    return changeBoard(board, () => {
      const live = requireRun(board, run);
      if (paths.length && live.lease.for !== 'implement') throw new Refusal({ kind: 'pathsWithoutImplementing' });
      const outside = paths.find(leavesRoot);
      if (outside) throw new Refusal({ kind: 'askedPathOutside', glob: outside });
      const { contract } = live.lease;
      if (tdd && !contract) throw new Refusal({ kind: 'modeWithoutImplementing' });
      if (tdd && tdd !== 'none' && !contract?.test) throw new Refusal({ kind: 'askedModeNeedsTests' });
      const { allowedSecrets } = live.item.history.state;
      const found = live.lease.contract ? readWork(board, live.item.id).proof?.secrets : undefined;
      const secrets = found?.filter(({ mark }) => !allowedSecrets.includes(mark)) ?? [];
      return endRun(board, live.lease, {
        type: 'held',
        data: {
          run: live.lease.run,
          reason,
          questions: checkQuestions(questions),
          paths,
          ...(tdd && tdd !== contract?.tdd && { tdd }),
          ...(secrets.length > 0 && { secrets }),
        },
      }).then(receiptReply);
    });
  },
});
