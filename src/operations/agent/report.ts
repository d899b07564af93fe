import * as z from 'zod';
import { emptyParts } from '../../core/documents/plan';
import type { Item } from '../../core/item';
import type { Verdict } from '../../core/log/events';
import { refusalFor } from '../../core/problems';
import { filledSchema, noteSchema } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { filesOf, patchIdOf } from '../../git/diff';
import type { Board } from '../../store/board';
import type { Receipt } from '../../core/views';
import { criteriaOf } from '../briefing/brief';
import { requireRun } from '../../runs/live-run';
import { endRun } from '../../runs/end';
import { receiptReply } from '../briefing/receipt';
import { requireEvidence, requireOrigin } from '../../runs/report-gate';
import { defineTool } from '../tool';
import { changeBoard, changeWork } from '../../runs/transaction';
import { placeOfRun, saveChange } from '../../runs/change/saving';
import { updateEvidence } from '../../runs/jobs/testing';
import { runInput } from './inputs';

/** The item's refs have them all. */
const MOST_FILES_LOGGED = 2000;

function requireWholePlan(item: Item): void {
  if (item.unreadableDocument) throw refusalFor(item.unreadableDocument, item.id);
  const empty = emptyParts(item.plan);
  if (!empty.length) return;
  throw new Refusal({ kind: 'planIncomplete', parts: empty });
}

function verdictsFor(item: Item, given: readonly Omit<Verdict, 'criterion'>[]): Verdict[] {
  const criteria = criteriaOf(item);
  if (given.length === criteria.length)
    return given.map((verdict, index) => ({ criterion: criteria[index] ?? '', ...verdict }));
  throw new Refusal({ kind: 'verdictCount', criteria: criteria.length, given: given.length });
}

/** The gate is judged without the board's lock, since git runs. The lock on changes keeps the change as it was judged. */
function reportImplementation(
  board: Board,
  run: string,
  summary: string,
  origin: string | undefined,
): Promise<Receipt> {
  return changeWork(board, async () => {
    const { lease, item } = await changeBoard(board, () => requireRun(board, run));
    const place = placeOfRun(board, lease);
    const work = await saveChange(board, lease);
    const changes = work.change ? await filesOf(place, work.change) : [];
    const reported = { lease, item, contract: lease.contract!, work, changes };
    const green = await requireEvidence(place, reported);
    const data = {
      run: lease.run,
      summary,
      files: work.paths.slice(0, MOST_FILES_LOGGED),
      origin: item.file.type === 'bug' ? await requireOrigin(place, reported, origin) : undefined,
      change: work.change && { ...work.change, patch: await patchIdOf(place, work.change) },
    };
    updateEvidence(board, item.id, { report: { run: lease.run, green }, recheck: undefined });
    return changeBoard(board, () => endRun(board, requireRun(board, run).lease, { type: 'reported', data }));
  });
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
  async run({ board }, { run, summary, origin, verdicts = [] }) {
    const receipt = await changeBoard(board, () => {
      const { lease, item } = requireRun(board, run);
      if (lease.contract) return undefined;
      if (lease.for === 'plan') requireWholePlan(item);
      const judged = lease.for === 'verify' ? verdictsFor(item, verdicts) : undefined;
      return endRun(board, lease, { type: 'reported', data: { run: lease.run, summary, verdicts: judged } });
    });
    return receiptReply(receipt ?? (await reportImplementation(board, run, summary, origin)));
  },
});
