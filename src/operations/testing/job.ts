// Tests run in a process of their own, so that a long suite outlives the tool call or command that started it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/refusal';
import type { RefusalJson } from '../../core/refusal';
import { preview } from '../../core/text';
import type { TestProgress } from '../../core/views';
import type { Board } from '../../store/board';
import { modifiedMs, readRecord, writeRecord } from '../../store/files';
import { isAlive } from '../../store/lock';
import type { Place } from '../../store/place';
import { readOutput } from '../../workspace/testing/command';

export interface Job {
  pid: number;
  item: string;
  /** Missing for the person's own run. */
  run?: string;
  tree: string;
  sandbox?: string[];
  startedAt: string;
  outputFile: string;
  trustedKeys: readonly string[];
  /** Left by a job that could not record its result. */
  error?: RefusalJson;
}

export const POLL_MS = 100;
/** A job touches its record at every poll, so a reused process id is not taken for it for long. */
const SILENT_MS = 60_000;

export function jobFile(place: Place): string {
  return path.join(place.localDir, 'test-job.json');
}

export function cancelFile({ outputFile }: Job): string {
  return `${outputFile}.cancel`;
}

/** One at a time, since they share result files. */
export function runningJob(place: Place): Job | undefined {
  const job = readRecord<Job>(jobFile(place));
  const touched = modifiedMs(jobFile(place));
  return job && !job.error && isAlive(job.pid) && Date.now() - touched < SILENT_MS ? job : undefined;
}

/** Needs the board's lock, which the job waits for before it reads its record. */
export async function startJob(
  board: Board,
  programs: string,
  what: Pick<Job, 'item' | 'run' | 'tree' | 'sandbox'>,
): Promise<Job> {
  const running = runningJob(board);
  if (running)
    throw new Refusal(
      'tests-running',
      `The tests of ${running.item} are still running.`,
      'Try again when they have ended.',
    );
  const outputFile = path.join(board.localDir, 'output', what.item, `${Date.now()}.log`);
  fs.mkdirSync(path.dirname(outputFile), { recursive: true });
  const child = spawn(process.execPath, [path.join(programs, 'test-job.cjs')], {
    cwd: what.tree,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  await once(child, 'spawn');
  child.unref();
  const job = {
    ...what,
    pid: child.pid ?? 0,
    startedAt: new Date().toISOString(),
    outputFile,
    trustedKeys: board.trustedKeys,
  };
  writeRecord(jobFile(board), job);
  return job;
}

/** Whether the job has ended within that time. */
export async function waitForJob(place: Place, job: Job, seconds: number, signal?: AbortSignal): Promise<boolean> {
  const deadline = Date.now() + seconds * 1000;
  while (runningJob(place)?.pid === job.pid) {
    if (signal?.aborted) cancelJob(job);
    if (Date.now() >= deadline) return false;
    await sleep(POLL_MS / 4);
  }
  const left = readRecord<Job>(jobFile(place));
  if (left?.pid !== job.pid) return true;
  const error = left.error ?? {
    code: 'tests-lost',
    message: 'The test run was killed before it had a result.',
    next: 'Run the tests again.',
  };
  throw new Refusal(error.code, error.message, error.next);
}

export function cancelJob(job: Job): void {
  fs.writeFileSync(cancelFile(job), '');
}

export function outputOf({ outputFile }: { outputFile: string }, bytes: number): string {
  return fs.existsSync(outputFile) ? readOutput(outputFile, bytes) : '';
}

export function progressOf(job: Job): TestProgress {
  return { startedAt: job.startedAt, lastLine: preview(outputOf(job, 2000).trimEnd().split('\n').at(-1) ?? '', 200) };
}
