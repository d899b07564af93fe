import * as z from 'zod';
import { emptyParts } from '../../core/documents/plan';
import type { Item } from '../../core/item';
import type { Verdict } from '../../core/log/events';
import { refusalFor } from '../../core/problems';
import { filledSchema, noteSchema } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { count, listOf } from '../../core/text';
import { takeSnapshot } from '../../workspace/snapshot';
import { criteriaOf } from '../runs/brief';
import { requireRun } from '../runs/live-run';
import { endRun } from '../runs/receipt';
import { requireEvidence, requireOrigin } from '../runs/report-gate';
import { defineTool } from '../tool';
import { changeBoard } from '../transaction';
import { changeSoFar, pathsOf } from '../work/change';
import { readWork, workspaceOf } from '../work/record';
import { runInput } from './inputs';

/** The run archive has them all. */
const MOST_FILES_LOGGED = 2000;

function requireWholePlan(item: Item): void {
  if (item.unreadableDocument) throw refusalFor(item.unreadableDocument, item.id);
  const empty = emptyParts(item.plan);
  if (!empty.length) return;
  throw new Refusal(
    'plan-incomplete',
    `These parts of the plan are empty: ${listOf(empty)}.`,
    'Fill them in with gateboard_write, then report.',
  );
}

function verdictsFor(item: Item, given: readonly Omit<Verdict, 'criterion'>[]): Verdict[] {
  const criteria = criteriaOf(item);
  if (given.length === criteria.length)
    return given.map((verdict, index) => ({ criterion: criteria[index] ?? '', ...verdict }));
  const message = `The item has ${count(criteria.length, 'criterion', 'criteria')}, and you gave ${count(given.length, 'verdict')}.`;
  throw new Refusal('bad-verdicts', message, 'Give one {verdict, why} for each criterion, in the order of the brief.');
}

export const report = defineTool({
  verb: 'report',
  title: 'Report',
  description:
    'Finish your run and hand it to the person. An implementation needs a green gateboard_test on the tree as it is.',
  input: z.strictObject({
    run: runInput,
    summary: filledSchema.describe('What changed and why. No test counts: the board has them'),
    origin: noteSchema.optional().describe('For a bug: the item or commit that caused it, or "unknown: <why>"'),
    verdicts: z
      .array(z.object({ verdict: z.enum(['pass', 'fail', 'unsure']), why: filledSchema }))
      .optional()
      .describe('For verify: one for each criterion, in order'),
  }),
  run: ({ board }, { run, summary, origin, verdicts = [] }) =>
    changeBoard(board, async () => {
      const live = requireRun(board, run);
      const { lease, item } = live;
      const { contract } = lease;
      const said = { run: lease.run, summary };
      if (lease.for === 'verify')
        return endRun(board, live, { type: 'reported', data: { ...said, verdicts: verdictsFor(item, verdicts) } });
      if (!contract) {
        requireWholePlan(item);
        return endRun(board, live, { type: 'reported', data: said });
      }
      const tree = await takeSnapshot(workspaceOf(board, lease));
      const { whole: changes } = await changeSoFar(board, readWork(board, item.id), contract, tree);
      const reported = { lease, item, contract, tree, changes };
      await requireEvidence(board, reported);
      const cause = item.file.type === 'bug' ? await requireOrigin(board, reported, origin) : undefined;
      const files = pathsOf(changes).slice(0, MOST_FILES_LOGGED);
      return endRun(board, live, { type: 'reported', data: { ...said, files, origin: cause } }, tree);
    }),
});
