import * as z from 'zod';
import { currentComments, type Replies, standingReplies } from '../../core/comments';
import { emptyParts } from '../../core/documents/plan';
import type { Item } from '../../core/item';
import type { Verdict } from '../../core/log/events';
import { refusalFor } from '../../core/problems';
import { filledSchema, noteSchema } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { patchIdOf } from '../../git/diff';
import { unmet, unmetByReplies } from '../../core/gate';
import type { Receipt } from '../../core/views/queue';
import { criteriaOf } from '../briefing/brief';
import { requireRun } from '../../runs/live-run';
import { endRun } from '../../runs/end';
import { receiptReply } from '../briefing/receipt';
import { withoutSecrets } from '../../proof/scan/secrets';
import { startJob, waitForJob } from '../../runs/jobs/job';
import { type Job, jobOf } from '../../runs/jobs/records';
import { requireOrigin } from '../../runs/origin';
import { tryInLine } from '../../runs/stack/on-top';
import { currentStanding } from '../../runs/standing';
import { type Call, defineTool, type Reply } from '../tool';
import { changeBoard, changeWork } from '../../runs/transaction';
import { placeOfRun } from '../../runs/change/saving';
import { updateWork, type Work } from '../../runs/change/work';
import { updateEvidence } from '../../runs/proof/kept';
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

interface Reporting {
  run: string;
  summary: string;
  origin?: string;
  covers?: string[][];
  replies?: string[];
}

function repliesFor(
  { history: { state } }: Item,
  { replies: pending }: Work,
  given: readonly string[] = [],
): Replies | undefined {
  const reason = unmetByReplies(state.comments, given, pending);
  if (reason) throw new Refusal(reason);
  const standing = standingReplies(state.comments, pending);
  const replies = currentComments(state.comments).map(({ id }, at) => ({
    comment: id,
    text: given[at]?.trim() || standing[at]!,
  }));
  return replies.length ? replies : undefined;
}

/**
 * The gate is judged without the board's lock, since git runs. The lock on changes keeps the change as it was judged.
 * Gives the job that is still to prove the change, or to try it after those that land before it.
 */
function tryReport({ board, programs, sandbox }: Call, given: Reporting): Promise<Receipt | Job> {
  const { run, summary, covers } = given;
  return changeWork(board, async () => {
    const live = await changeBoard(board, () => requireRun(board, run));
    const { lease, item } = live;
    const place = placeOfRun(board, lease);
    const { standing, work, changes } = await currentStanding(board, live);
    const { proof } = standing;
    const running = jobOf(board, item.id);
    const [reason] = unmet(running ? { ...standing, proof: undefined } : standing);
    // The cause may lie outside the change, so the next report tries again.
    if (reason?.kind === 'failsInCleanTree') updateEvidence(board, item.id, { proof: undefined });
    if (reason) throw new Refusal(reason);
    const replies = repliesFor(item, work, given.replies);
    // The proof may still refuse the report, and the run may then end in a hold.
    if (replies) updateWork(board, item.id, { replies });
    const origin = item.file.type === 'bug' ? await requireOrigin(place, item.id, changes, given.origin) : undefined;
    if (running) return running;
    const { change, last } = work;
    const isUnproven = !proof && changes.length > 0;
    const due = isUnproven ? 'proof' : (await tryInLine(place, lease, work)) === 'due' && 'check';
    if (due)
      return changeBoard(board, () =>
        startJob(board, programs, { kind: due, item: item.id, run: lease.run, worktree: lease.worktree, sandbox }),
      );
    const claimed = proof && change && { item, contract: lease.contract!, proof, head: change.head, covers };
    const criteria =
      claimed && (await (await import('../../runs/proof/criteria')).proveCriteria(place, programs, claimed));
    const green = last?.run === lease.run && last.outcome === 'green' ? last : undefined;
    const data = {
      run: lease.run,
      summary,
      files: work.paths.slice(0, MOST_FILES_LOGGED),
      covers,
      replies,
      skippedRed: work.skippedRed,
      origin,
      change: change && { ...change, patch: await patchIdOf(place, change) },
    };
    const report = { run: lease.run, green, covers, criteria };
    updateEvidence(board, item.id, {
      report,
      proof,
      recheck: undefined,
      replies: undefined,
      ...(sandbox && { sandboxed: true }),
    });
    return changeBoard(board, () => endRun(board, requireRun(board, run).lease, { type: 'reported', data }));
  });
}

async function reportImplementation(call: Call, given: Reporting): Promise<Reply> {
  const deadline = Date.now() + (call.longestWaitSeconds ?? Infinity) * 1000;
  for (;;) {
    const result = await tryReport(call, given);
    if ('outcome' in result) return receiptReply(result);
    const ended = await waitForJob(call.board, result, (deadline - Date.now()) / 1000, call.signal);
    if (call.signal?.aborted) throw new Refusal({ kind: 'waitCancelled' });
    if (!ended)
      return {
        text: 'The proof is still running, so the item is not reported yet.',
        next: 'Edit nothing, and call gateboard_report again with the same inputs.',
        data: { run: result.run, outcome: 'running' },
      };
  }
}

export const report = defineTool({
  verb: 'report',
  title: 'Report',
  description:
    'Finish your run and hand it to the person. Unless tdd is none, an implementation needs a green gateboard_test on the tree as it is.',
  input: z.strictObject({
    run: runInput,
    summary: filledSchema.describe('What changed and why, for the whole item. No test counts'),
    origin: noteSchema.optional().describe('For a bug: the item or commit that caused it, or "unknown: <why>"'),
    covers: z
      .array(z.array(z.string().max(500)).max(50))
      .max(100)
      .optional()
      .describe("For each criterion in order, its tests' names"),
    replies: z.array(noteSchema).optional().describe('One for each comment in the brief, in order'),
    verdicts: z
      .array(z.object({ verdict: z.enum(['pass', 'fail', 'unsure']), why: filledSchema }))
      .optional()
      .describe('For verify: one for each criterion, in order'),
  }),
  async run(call, input) {
    const { verdicts = [], ...given } = await withoutSecrets(input);
    const { board } = call;
    const { run, summary } = given;
    const receipt = await changeBoard(board, () => {
      const { lease, item } = requireRun(board, run);
      if (lease.contract) return undefined;
      if (lease.for === 'plan') requireWholePlan(item);
      const judged = lease.for === 'verify' ? verdictsFor(item, verdicts) : undefined;
      return endRun(board, lease, { type: 'reported', data: { run: lease.run, summary, verdicts: judged } });
    });
    return receipt ? receiptReply(receipt) : reportImplementation(call, given);
  },
});
