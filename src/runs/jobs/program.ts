// The program behind an agent's job. It is started at the board's root, with the item's id.
import { explain } from '../../core/refusal';
import { openBoard } from '../../store/board';
import { logError } from '../../store/error-log';
import { liveLease } from '../../store/leases';
import { withLock } from '../../store/lock';
import { inWorktree, requirePlace } from '../../store/place';
import { runSetup } from '../pool/setup';
import { doJob, type Working } from './job';
import { jobs } from './records';
import { testRun } from './testing';

export async function main([item]: string[]): Promise<number> {
  const place = requirePlace(process.cwd());
  const job = await withLock(place, () => jobs.read(place, item));
  if (job?.pid !== process.pid) return 0;
  let signalled = false;
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => (signalled = true));
  const wanted = (): boolean => !signalled && (!job.run || liveLease(place, job.run) !== undefined);
  const board = openBoard(place, job.trustedKeys);
  try {
    const tree = inWorktree(board, job.worktree ?? '') ?? board;
    const work = async (working: Working): Promise<void> => {
      if (job.kind === 'setup') return runSetup(tree, working);
      if (job.kind === 'check') return (await import('../stack/on-top')).checkReportInLine(tree, working);
      if (job.kind === 'test' && !(await testRun(board, working))) return;
      await (await import('../proof/prove')).prove(tree, __dirname, working);
    };
    await doJob(board, job, work, wanted);
    jobs.remove(place, item);
  } catch (error) {
    logError(place, 'job', error);
    jobs.write(place, { ...job, error: explain(error) }, item);
  }
  return 0;
}
