// One agent process for one item, from its start to its receipts.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import { Refusal, explain } from '../core/refusal';
import type { RunKind } from '../core/states';
import type { Receipt } from '../core/views';
import { workerPrompt } from '../runs/dispatch';
import { failOpenRuns, endedByPerson, failUnclaimed, liveRunsOf } from '../runs/worker-runs';
import type { MarkedAssignment } from '../runs/worker-runs';
import { cancelJob, jobOf, waitForJob } from '../runs/jobs/job';
import { changeBoard } from '../runs/transaction';
import { openBoard } from '../store/board';
import { logError } from '../store/error-log';
import type { Board } from '../store/board';
import { liveLease } from '../store/leases';
import { localPath } from '../store/local-state';
import { updateQueueState } from '../store/queue-state';
import { OWN_PROCESS_GROUP, killProcessTree, superviseProcessTree } from '../proof/process-tree';

const PROMPT = '{prompt}';
const WATCH_MS = 200;
const JOB_PATIENCE_SECONDS = 30;

export type WorkerReceipt = Receipt & { log: string };

function startProcess(board: Board, command: readonly string[], worker: MarkedAssignment, log: string): ChildProcess {
  const [program = '', ...given] = command;
  const prompt = workerPrompt(worker.item, worker.for);
  const args = (given.some((word) => word.includes(PROMPT)) ? given : [...given, PROMPT]).map((word) =>
    word.replaceAll(PROMPT, () => prompt),
  );
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    GATEBOARD_ITEM: worker.item,
    GATEBOARD_FOR: worker.for,
    GATEBOARD_WORKER: worker.mark,
  };
  fs.mkdirSync(path.dirname(log), { recursive: true });
  const output = fs.openSync(log, 'a');
  try {
    return spawn(program, args, { ...OWN_PROCESS_GROUP, env, stdio: ['ignore', output, output] });
  } finally {
    fs.closeSync(output);
  }
}

/** How the process ended, in words. It is killed at an interrupt, and when the person ends its run. */
async function watch(
  board: Board,
  worker: MarkedAssignment,
  child: ChildProcess,
  signal: AbortSignal,
): Promise<string> {
  superviseProcessTree(child);
  const watcher = setInterval(() => {
    if (signal.aborted || endedByPerson(board, worker)) killProcessTree(child);
  }, WATCH_MS);
  try {
    const [code, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
    return killedBy ? `was killed by ${killedBy}` : `exited with code ${code}`;
  } finally {
    clearInterval(watcher);
  }
}

/** A test job is made to outlive the process that asked for it. */
async function endTestJob(board: Board, worker: MarkedAssignment): Promise<void> {
  const job = jobOf(board, worker.item);
  if (!job?.run) return;
  if (liveLease(board, job.run) && !liveRunsOf(board, worker).some(({ run }) => run === job.run)) return;
  cancelJob(board, job);
  // Its result no longer matters, so its having none stops nothing.
  await waitForJob(board, job, JOB_PATIENCE_SECONDS).catch((error: unknown) => logError(board, 'gateboard run', error));
}

export async function runWorker(
  board: Board,
  command: readonly string[],
  { item, kind, signal }: { item: string; kind: RunKind; signal: AbortSignal },
): Promise<WorkerReceipt[]> {
  const worker = { item, for: kind, at: new Date().toISOString(), mark: randomUUID() };
  const log = localPath(board, 'workerLog', item, `${Date.now()}.log`);
  const ending = await watch(board, worker, startProcess(board, command, worker, log), signal).catch(
    (error: unknown) => {
      fs.rmSync(log, { force: true });
      throw new Refusal({ kind: 'agentNotStarted', program: command[0], said: explain(error).message });
    },
  );
  await endTestJob(board, worker);

  const now = openBoard(board);
  const receipts = await changeBoard(now, async () => {
    const byPerson = endedByPerson(now, worker);
    // Otherwise the stopped item would be started again.
    if (byPerson === 'stopped') updateQueueState(now, { paused: true });
    const reason = signal.aborted ? '`gateboard run` was interrupted.' : `The worker ${ending} and left no receipt.`;
    const own = await failOpenRuns(now, worker, reason);
    return signal.aborted || byPerson ? own : [...own, ...(await failUnclaimed(now, worker, reason))];
  });
  return receipts.map((receipt) => ({ ...receipt, log }));
}
