import * as z from 'zod';
import { filledSchema } from '../../core/questions';
import { Refusal } from '../../core/refusal';
import { filesOf } from '../../git/diff';
import { withoutSecrets } from '../../proof/scan/secrets';
import { differingPaths, saveChange } from '../../runs/change/saving';
import { readWork, updateWork } from '../../runs/change/work';
import { cancelJob, isProving, progressOf, startJob, waitForJob } from '../../runs/jobs/job';
import { type Job, jobOf } from '../../runs/jobs/records';
import { requireRun } from '../../runs/live-run';
import { changeBoard, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { type Lease, saveLease } from '../../store/leases';
import { testReply } from '../briefing/test-reply';
import { type Call, defineTool } from '../tool';
import { runInput } from './inputs';

/** Under the minute after which some hosts give up on a tool call. */
const DEFAULT_WAIT_SECONDS = 45;

function skipRed(board: Board, run: string, reason: string): Promise<void> {
  return changeWork(board, () =>
    changeBoard(board, () => {
      const { lease } = requireRun(board, run);
      updateWork(board, lease.item, { skippedRed: reason });
      saveLease(board, { ...lease, testsOnly: false });
    }),
  );
}

/** The job to wait for, or nothing where a result that the agent has not had yet still fits the change. */
async function jobFor({ board, programs, sandbox }: Call, lease: Lease): Promise<Job | undefined> {
  const { item, run, worktree } = lease;
  const running = (): Job | undefined => (jobOf(board, item)?.run === run ? jobOf(board, item) : undefined);
  const job = running();
  const before = readWork(board, item);
  if (job ? job.kind === 'check' || isProving(job) : before.last?.run === run && !before.lastDelivered) {
    const { change, last } = await saveChange(board, lease);
    if (last && change && !differingPaths(last.changes, await filesOf(board, change)).length) return job;
    if (job) {
      // Its proof or its checks are of code that has changed since.
      cancelJob(board, job);
      await waitForJob(board, job, Infinity);
    }
  }
  return changeBoard(
    board,
    () => running() ?? startJob(board, programs, { kind: 'test', item, run, worktree, sandbox }),
  );
}

export const test = defineTool({
  verb: 'test',
  title: 'Run the tests',
  description: 'Have the board run the approved tests, and prove a green change. Only this counts as red or green.',
  input: z.strictObject({
    run: runInput,
    seconds: z
      .number()
      .min(0)
      .max(3600)
      .optional()
      .describe(`Wait this long for the result. Default: ${DEFAULT_WAIT_SECONDS}`),
    skipRed: filledSchema.optional().describe('Why no test can fail first. Opens the source'),
  }),
  async run(call, { run, seconds = DEFAULT_WAIT_SECONDS, skipRed: reason }) {
    const { board } = call;
    const live = await changeBoard(board, () => requireRun(board, run));
    const { lease } = live;
    if (!lease.contract) throw new Refusal({ kind: 'runWithoutTests', runKind: lease.for });
    if (!lease.contract.test) throw new Refusal({ kind: 'contractWithoutTests' });
    if (reason) await skipRed(board, run, (await withoutSecrets({ reason })).reason);
    const job = await jobFor(call, lease);
    if (!job || (await waitForJob(board, job, Math.min(seconds, call.longestWaitSeconds ?? seconds), call.signal)))
      return testReply(board, live, false);
    if (readWork(board, lease.item).last?.output === job.output) return testReply(board, live, true);
    const progress = progressOf(board, job);
    return {
      text: `The tests are still running, after ${Math.round((Date.now() - Date.parse(job.startedAt)) / 1000)} s. ${progress.lastLine}`.trim(),
      next: `Edit nothing, and call gateboard_test ${lease.run} again for the result.`,
      data: { run: lease.run, outcome: 'running', startedAt: progress.startedAt, lastLine: progress.lastLine },
    };
  },
});
