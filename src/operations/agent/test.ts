import * as z from 'zod';
import { describeTested } from '../../core/documents/progress';
import { failuresOf } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { bullets, listOf, paragraphs, preview } from '../../core/text';
import type { Board } from '../../store/board';
import type { Lease } from '../../store/leases';
import { takeSnapshot } from '../../workspace/snapshot';
import { section } from '../runs/brief';
import { requireRun } from '../runs/live-run';
import { outputOf, progressOf, runningJob, startJob, waitForJob } from '../testing/job';
import type { Job } from '../testing/job';
import { defineTool } from '../tool';
import type { Call, Reply } from '../tool';
import { changeBoard } from '../transaction';
import { treeChanges } from '../work/change';
import { readWork, updateWork, workspaceOf } from '../work/record';
import type { Evidence } from '../work/record';
import { strayedPaths } from '../work/strays';
import { runInput } from './inputs';

/** Under the minute after which some hosts give up on a tool call. */
const DEFAULT_WAIT_SECONDS = 45;

function nextAfter({ outcome, why }: Evidence, { run }: Lease, needsRed: boolean): string {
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
  return why?.startsWith('Source')
    ? 'Undo the source changes, keep the failing test, and call gateboard_test again.'
    : 'Red is not recorded yet. With only test files changed, write a test that fails for lack of this work, and call gateboard_test again.';
}

async function resultReply(board: Board, lease: Lease, contract: Contract): Promise<Reply> {
  const { last, red } = updateWork(board, lease.item, { lastDelivered: true });
  if (!last) throw new Refusal('tests-lost', 'The test run left no result.', 'Call gateboard_test again.');
  const { outcome, why, exitCode, ms, counts, coverage, uncovered } = last;
  const failed = failuresOf(last.cases ?? [], contract.knownFailures).map(({ name }) => name);
  const strays = await strayedPaths(board, lease);
  const output = outputOf(last, outcome === 'green' ? 600 : 5000);
  const missed = uncovered
    .slice(0, 10)
    .map(({ path, lines }) => preview(`${path}: ${listOf(lines.map(String), 20)}`, 200));
  return {
    text: paragraphs(
      `Tests: ${describeTested(last)}. ${preview(why ?? '', 600)}`.trim(),
      section('Failed', bullets(failed.slice(0, 10).map((name) => preview(name, 150)))),
      section('Changed lines that no test ran', bullets(missed)),
      section('Changed beyond your rights (undo these before you report)', preview(listOf(strays), 600)),
      section('End of the output', output),
    ),
    next: nextAfter(last, lease, contract.tdd === 'red-green' && !red),
    data: { run: lease.run, outcome, why, exitCode, ms, counts, coverage, failed, output },
  };
}

/** The job to wait for, or nothing where a result that the agent has not had yet still fits the tree. */
async function jobFor(call: Call, lease: Lease, contract: Contract): Promise<Job | undefined> {
  const { board } = call;
  const running = runningJob(board);
  if (running?.run === lease.run) return running;
  const { last, lastDelivered } = readWork(board, lease.item);
  if (last?.run === lease.run && !lastDelivered) {
    const ws = workspaceOf(board, lease);
    if (!(await treeChanges(ws, last.snapshot, await takeSnapshot(ws), contract)).length) return undefined;
  }
  return startJob(board, call.programs, { item: lease.item, run: lease.run, tree: lease.tree, sandbox: call.sandbox });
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
    const { lease, contract, job } = await changeBoard(board, async () => {
      const { lease } = requireRun(board, run);
      const { contract } = lease;
      if (!contract)
        throw new Refusal('wrong-run', `A run to ${lease.for} does not run tests.`, 'Finish with gateboard_report.');
      if (!contract.test)
        throw new Refusal('no-test-command', 'The contract has no test command.', 'Finish with gateboard_report.');
      return { lease, contract, job: await jobFor(call, lease, contract) };
    });
    if (job && !(await waitForJob(board, job, Math.min(seconds, call.longestWaitSeconds ?? seconds), call.signal))) {
      const progress = progressOf(job);
      return {
        text: `The tests are still running, after ${Math.round((Date.now() - Date.parse(job.startedAt)) / 1000)} s. ${progress.lastLine}`.trim(),
        next: `Edit nothing, and call gateboard_test ${lease.run} again for the result.`,
        data: { run: lease.run, outcome: 'running', ...progress },
      };
    }
    return changeBoard(board, () => resultReply(board, lease, contract));
  },
});
