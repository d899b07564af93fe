// A job is a long command that the board runs for an item: its tests, its proof, a tree's setup, or the checks before a landing.
// Its record lets any process show it and cancel it. An agent's job has a process of its own, so that a long suite
// outlives the tool call that started it. An item has one job at a time, and so has a worktree.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/refusal';
import { preview } from '../../core/text';
import type { JobProgress } from '../../core/views/review';
import { newOutputName, outputFiles, outputOf } from '../../proof/evidence';
import type { Board } from '../../store/board';
import { writeWhole } from '../../store/files';
import type { Local } from '../../store/local-state';
import { withLock } from '../../store/lock';
import { type Job, jobOf, jobs, runningJobs } from './records';

type Wanted = Pick<Job, 'kind' | 'item' | 'run' | 'worktree' | 'sandbox'>;

const POLL_MS = 100;
const POLLS_PER_TOUCH = 10;

/** A job for the tests goes on to prove a change that is green. */
export function isProving({ stage }: Job): boolean {
  return stage === 'proving';
}

function newJob(board: Board, wanted: Wanted): Omit<Job, 'pid'> {
  const running = runningJobs(board).find(
    ({ item, worktree }) => item === wanted.item || (worktree !== undefined && worktree === wanted.worktree),
  );
  if (running) throw new Refusal({ kind: 'otherTestsRunning', item: running.item });
  return {
    ...wanted,
    stage: wanted.kind === 'proof' ? 'proving' : 'preparing',
    startedAt: new Date().toISOString(),
    output: newOutputName(),
    trustedKeys: board.trustedKeys,
  };
}

/** Needs the board's lock, which the job waits for before it reads its record. */
export async function startJob(board: Board, programs: string, wanted: Wanted): Promise<Job> {
  const planned = newJob(board, wanted);
  const child = spawn(process.execPath, [path.join(programs, 'test-job.cjs'), wanted.item], {
    cwd: board.root,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  await once(child, 'spawn');
  child.unref();
  const job = { ...planned, pid: child.pid ?? 0 };
  jobs.write(board, job, job.item);
  return job;
}

/** A job as the code that does it sees it. */
export interface Working {
  job: Job;
  signal: AbortSignal;
  outputFile: string;
  update(change: Partial<Pick<Job, 'stage' | 'step' | 'worktree'>>): void;
}

const cancelFile = (place: Local, { output }: Job): string => `${outputFiles(place, output).text}.cancel`;

/** Keeps the job's record alive while `work` runs, and aborts it once it is cancelled or no longer `wanted`. */
export async function doJob<Result>(
  place: Local,
  job: Job,
  work: (working: Working) => Promise<Result>,
  wanted = (): boolean => true,
): Promise<Result> {
  const stop = new AbortController();
  let polls = 0;
  const watcher = setInterval(() => {
    if (++polls % POLLS_PER_TOUCH === 0) fs.utimes(jobs.file(place, job.item), new Date(), new Date(), () => {});
    if (fs.existsSync(cancelFile(place, job)) || !wanted()) stop.abort();
  }, POLL_MS);
  const update: Working['update'] = (change) => jobs.write(place, Object.assign(job, change), job.item);
  try {
    return await work({ job, signal: stop.signal, outputFile: outputFiles(place, job.output).text, update });
  } finally {
    clearInterval(watcher);
  }
}

/** A job of the person's, in this process. */
export async function runJobHere<Result>(
  board: Board,
  wanted: Wanted,
  work: (working: Working) => Promise<Result>,
): Promise<Result> {
  const job = await withLock(board, () => {
    const started = { ...newJob(board, wanted), pid: process.pid };
    jobs.write(board, started, started.item);
    return started;
  });
  return doJob(board, job, work).finally(() => jobs.remove(board, job.item));
}

/** Whether the job has ended within that time. */
export async function waitForJob(place: Local, job: Job, seconds: number, signal?: AbortSignal): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  for (let now = jobOf(place, job.item); now?.output === job.output; now = jobOf(place, job.item)) {
    // Only the person cuts a proof short, or a host's timeout would be a way past the gate.
    if (signal?.aborted && isProving(now)) return false;
    if (signal?.aborted) cancelJob(place, job);
    if (Date.now() >= deadline) return false;
    await sleep(POLL_MS / 4);
  }
  const left = jobs.read(place, job.item);
  if (left?.output !== job.output) return true;
  throw new Refusal(left.error ? { kind: 'relayed', words: left.error } : { kind: 'testsKilled' });
}

export function cancelJob(place: Local, job: Job): void {
  writeWhole(cancelFile(place, job), '', { durable: false });
}

export function progressOf(place: Local, job: Job): JobProgress {
  const lastLine = preview((isProving(job) ? '' : outputOf(place, job, 2000)).trimEnd().split('\n').at(-1) ?? '', 200);
  return { item: job.item, stage: job.stage, step: job.step, startedAt: job.startedAt, lastLine };
}
