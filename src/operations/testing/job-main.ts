// The program behind a test job. It is started in the job's tree.
import fs from 'node:fs';
import { Refusal, explain } from '../../core/refusal';
import { openBoard } from '../../store/board';
import { logError } from '../../store/error-log';
import { readRecord, writeRecord } from '../../store/files';
import { requireItem } from '../../store/item';
import { liveLease } from '../../store/leases';
import { withLock } from '../../store/lock';
import { requirePlace } from '../../store/place';
import type { Place } from '../../store/place';
import { changeBoard } from '../transaction';
import { gatherEvidence, recordEvidence } from './gather';
import { POLL_MS, cancelFile, jobFile } from './job';
import type { Job } from './job';

async function runJob(place: Place, job: Job): Promise<void> {
  const board = openBoard(place, job.trustedKeys);
  const contract = job.run ? liveLease(place, job.run)?.contract : requireItem(board, job.item).history.state.contract;
  if (!contract) throw new Refusal('run-ended', 'The run ended before its tests began.', 'Stop here.');
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => stop.abort());
  setInterval(() => {
    fs.utimes(jobFile(place), new Date(), new Date(), () => {});
    if (fs.existsSync(cancelFile(job)) || (job.run && !liveLease(place, job.run))) stop.abort();
  }, POLL_MS).unref();
  const evidence = await gatherEvidence(board, job, contract, stop.signal);
  await changeBoard(board, () => {
    recordEvidence(board, job, evidence);
    fs.rmSync(jobFile(place), { force: true });
  });
}

async function main(): Promise<void> {
  const place = requirePlace(process.cwd());
  const job = await withLock(place, () => readRecord<Job>(jobFile(place)));
  if (job?.pid !== process.pid) return;
  await runJob(place, job).catch((error: unknown) => {
    logError(place, 'test job', error);
    writeRecord(jobFile(place), { ...job, error: explain(error) });
  });
}

void main();
