import * as z from 'zod';
import { describeTested } from '../../core/documents/progress';
import { failuresOf } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { bullets, listOf, paragraphs, preview } from '../../core/text';
import type { Board } from '../../store/board';
import type { Lease } from '../../store/leases';
import { filesOf } from '../../git/diff';
import { casesOf, type Evidence, outputOf } from '../../proof/evidence';
import { withChangesLock } from '../../store/lock';
import { calloutOf, unsavedFindings } from '../../core/findings/findings';
import { section } from '../briefing/brief';
import { requireRun } from '../../runs/live-run';
import { jobOf, progressOf, startJob, waitForJob } from '../../runs/jobs/job';
import type { Job } from '../../runs/jobs/job';
import { defineTool } from '../tool';
import type { Call, Reply } from '../tool';
import { changeBoard } from '../../runs/transaction';
import { differingPaths, saveChange } from '../../runs/change/saving';
import { readWork, updateWork } from '../../runs/change/work';
import { pathsBeyondRights } from '../../runs/report-gate';
import { runInput } from './inputs';

/** Under the minute after which some hosts give up on a tool call. */
const DEFAULT_WAIT_SECONDS = 45;

function nextAfter({ outcome, cause }: Evidence, { run }: Lease, needsRed: boolean): string {
  if (outcome === 'void') {
    return 'This is neither red nor green. Mend the cause and call gateboard_test again; if you cannot, ask with gateboard_hold.';
  }
  if (outcome === 'red')
    return `Red is recorded. Now make the tests pass without weakening them, and call gateboard_test ${run}.`;
  if (!needsRed) {
    return outcome === 'green'
      ? `If the work is whole, gateboard_report ${run} with a summary. Any edit needs another test run.`
      : 'Fix the failures, and call gateboard_test again.';
  }
  return cause === 'source-changed'
    ? `Undo your own changes to the source, keep the failing test, and call gateboard_test ${run} again.`
    : 'Red is not recorded yet. With only test files changed, write a test that fails for lack of this work, and call gateboard_test again.';
}

async function resultReply(board: Board, lease: Lease, contract: Contract): Promise<Reply> {
  const work = await withChangesLock(board, () => updateWork(board, lease.item, { lastDelivered: true }));
  const { last, red } = work;
  if (!last) throw new Refusal({ kind: 'noTestResult' });
  const { outcome, why, exitCode, ms, counts, coverage, uncovered } = last;
  const failed = failuresOf(casesOf(board, last) ?? [], contract.knownFailures).map(({ name }) => name);
  const strays = await pathsBeyondRights(board, lease, work);
  const leftOut = Object.keys(work.beside).filter(
    (path) => work.beside[path] === 'litter' || work.beside[path] === 'unsure',
  );
  const output = outputOf(board, last, outcome === 'green' ? 600 : 5000);
  const missed = uncovered
    .slice(0, 10)
    .map(({ path, lines }) => preview(`${path}: ${listOf(lines.map(String), 20)}`, 200));
  return {
    text: paragraphs(
      `Tests: ${describeTested(last)}. ${preview(why ?? '', 600)}`.trim(),
      section('Failed', bullets(failed.slice(0, 10).map((name) => preview(name, 150)))),
      section('Changed lines that no test ran', bullets(missed)),
      section('Changed beyond your rights (undo these before you report)', preview(listOf(strays), 600)),
      section(
        'Not part of your change, since they may not be your work (leave them, and name any that the change needs in your summary)',
        preview(listOf(leftOut), 600),
      ),
      ...unsavedFindings(work.unsaved).map((finding) => calloutOf(finding).text),
      section('End of the output', output),
    ),
    next: nextAfter(last, lease, contract.tdd === 'red-green' && !red),
    data: { run: lease.run, outcome, why, exitCode, ms, counts, coverage, failed, output },
  };
}

/** The job to wait for, or nothing where a result that the agent has not had yet still fits the change. */
async function jobFor({ board, programs, sandbox }: Call, lease: Lease): Promise<Job | undefined> {
  const { item, run, worktree } = lease;
  const running = (): Job | undefined => (jobOf(board, item)?.run === run ? jobOf(board, item) : undefined);
  const { last, lastDelivered } = readWork(board, item);
  if (!running() && last?.run === run && !lastDelivered) {
    const { change } = await saveChange(board, lease);
    if (change && !differingPaths(last.changes, await filesOf(board, change)).length) return undefined;
  }
  return changeBoard(
    board,
    () => running() ?? startJob(board, programs, { kind: 'test', item, run, worktree, sandbox }),
  );
}

export const test = defineTool({
  verb: 'test',
  title: 'Run the tests',
  description:
    'Have the board run the approved test command and record the evidence. Only this counts as red or green.',
  input: z.strictObject({
    run: runInput,
    seconds: z
      .number()
      .min(0)
      .max(3600)
      .optional()
      .describe(`Wait this long for the result. Default: ${DEFAULT_WAIT_SECONDS}`),
  }),
  async run(call, { run, seconds = DEFAULT_WAIT_SECONDS }) {
    const { board } = call;
    const { lease } = await changeBoard(board, () => requireRun(board, run));
    const { contract } = lease;
    if (!contract) throw new Refusal({ kind: 'runWithoutTests', runKind: lease.for });
    if (!contract.test) throw new Refusal({ kind: 'contractWithoutTests' });
    const job = await jobFor(call, lease);
    if (job && !(await waitForJob(board, job, Math.min(seconds, call.longestWaitSeconds ?? seconds), call.signal))) {
      const progress = progressOf(board, job);
      return {
        text: `The tests are still running, after ${Math.round((Date.now() - Date.parse(job.startedAt)) / 1000)} s. ${progress.lastLine}`.trim(),
        next: `Edit nothing, and call gateboard_test ${lease.run} again for the result.`,
        data: { run: lease.run, outcome: 'running', startedAt: progress.startedAt, lastLine: progress.lastLine },
      };
    }
    return resultReply(board, lease, contract);
  },
});
