import { calloutText } from '../core/findings/proof';
import { rivalsIn } from '../core/log/rivals';
import { Refusal } from '../core/refusal';
import { reviewOf } from '../operations/views/review';
import { reviewText } from '../operations/views/review-text';
import { workOf } from '../runs/change/renamed';
import { isProving, waitForJob } from '../runs/jobs/job';
import { jobOf } from '../runs/jobs/records';
import { followBranches } from '../runs/pull/follow';
import { catchUp } from '../runs/transaction';
import { requireItem } from '../store/item';
import { callHere, type Verb } from './verb';

export const review: Verb<'review'> = {
  name: 'review',
  usage: 'ID',
  summary: "Print an item's review as Markdown, for a pull request. It waits for a proof that is running.",
  options: {},
  async run({ positionals: [typed, extra] }) {
    if (!typed) throw new Refusal({ kind: 'badArguments', said: 'The id of an item is missing.', verb: 'review' });
    if (extra !== undefined) throw new Refusal({ kind: 'extraArgument', extra, verb: 'review' });
    const { board } = callHere();
    await catchUp(board);
    await followBranches(board);
    const job = jobOf(board, requireItem(board, typed).id);
    if (job && isProving(job)) await waitForJob(board, job, Infinity);
    const item = requireItem(board, typed);
    const { status } = item.history.state;
    if (status !== 'in-progress' && status !== 'done') throw new Refusal({ kind: 'noReview', item: item.id, status });
    if (rivalsIn(item.history.state).length) throw new Refusal({ kind: 'reportsDisagree' });
    const work = await workOf(board, item);
    const found = await reviewOf(board, item, work);
    const { verdict, files, criteria, rows, report, redToGreen, comments, since } = found;
    const findings = found.callouts.map((callout) => ({
      kind: callout.kind,
      level: callout.level,
      text: calloutText(callout),
      ...callout.at,
    }));
    const proof = rows.length && work.proof ? { ms: work.proof.ms, runs: work.proof.runs } : undefined;
    return {
      text: await reviewText(item, found),
      next: '',
      data: {
        id: item.id,
        verdict,
        summary: report?.summary,
        files,
        criteria,
        findings,
        rows,
        redToGreen,
        proof,
        comments,
        since,
      },
    };
  },
};
