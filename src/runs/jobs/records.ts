// Which jobs are running. The hook asks around every command, so this loads nothing that does one.
import type { Explained } from '../../core/refusal';
import type { JobProgress } from '../../core/views/review';
import { modifiedMs } from '../../store/files';
import { type Local, Records } from '../../store/local-state';
import { isAlive } from '../../store/lock';

export interface Job {
  kind: 'test' | 'proof' | 'setup' | 'check';
  stage: JobProgress['stage'];
  step?: JobProgress['step'];
  pid: number;
  item: string;
  /** Missing for the person's own. */
  run?: string;
  /** Missing until a tree is found for it. */
  worktree?: string;
  sandbox?: string[];
  startedAt: string;
  output: string;
  trustedKeys: readonly string[];
  /** Left by a job that could not record its result. */
  error?: Explained;
}

export const jobs = new Records<Job>('job');

/** A job touches its record now and then, so a reused process id is not taken for it for long. */
const SILENT_MS = 60_000;

function isRunning(place: Local, job: Job): boolean {
  return !job.error && isAlive(job.pid) && Date.now() - modifiedMs(jobs.file(place, job.item)) < SILENT_MS;
}

export function runningJobs(place: Local): Job[] {
  return jobs.all(place).filter((job) => isRunning(place, job));
}

export function jobOf(place: Local, item: string): Job | undefined {
  const job = jobs.read(place, item);
  return job && isRunning(place, job) ? job : undefined;
}
