import fs from 'node:fs';
import type { Item } from '../../core/item';
import type { Receipt } from '../../core/views';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { derive } from '../../store/item-writer';
import { endLease, leasesIn, settlePendingLease } from '../../store/leases';
import type { Lease } from '../../store/leases';
import { addReceipt } from '../../store/queue-state';
import { archiveChanges } from '../../workspace/archive';
import { takeSnapshot } from '../../workspace/snapshot';
import type { Snapshot } from '../../workspace/snapshot';
import { changeSoFar } from '../work/change';
import { writeProgress } from '../work/progress';
import { markHalfMade, readWork, updateWork, workspaceOf } from '../work/record';

type Outcome = Pick<Receipt, 'outcome' | 'summary'>;

export function hasClaim(item: Item | undefined, run: string): item is Item {
  return Boolean(item?.history.state.trail.some((event) => event.type === 'claimed' && event.data.run === run));
}

function outcomeIn(item: Item | undefined, run: string): Outcome {
  for (const event of item?.history.state.trail.toReversed() ?? []) {
    if (!('run' in event.data) || event.data.run !== run) continue;
    if (event.type === 'reported') return { outcome: 'reported', summary: event.data.summary };
    if (event.type === 'released') return { outcome: 'failed', summary: event.data.reason };
    if (event.type === 'held')
      return { outcome: 'blocked', summary: event.data.questions.map(({ prompt }) => prompt).join(' ') };
  }
  return { outcome: 'failed', summary: 'The person ended the run.' };
}

async function keepChange(board: Board, lease: Lease, reported: boolean, tree?: Snapshot): Promise<void> {
  const work = readWork(board, lease.item);
  if (!lease.contract || !work.base) return;
  if (!fs.existsSync(work.tree)) return void updateWork(board, lease.item, { base: undefined });
  const ws = workspaceOf(board, work);
  const { unfinished, outside, whole } = await changeSoFar(
    board,
    work,
    lease.contract,
    tree ?? (await takeSnapshot(ws)),
  );
  await archiveChanges(ws, lease.run, reported ? whole : unfinished);
  markHalfMade(board, lease.item, !reported && unfinished.length > 0);
  const green = work.last?.run === lease.run && work.last.outcome === 'green' ? work.last : undefined;
  const ending = reported
    ? { reported: whole, unfinished: [], report: { run: lease.run, green }, recheck: undefined, commit: undefined }
    : { unfinished };
  updateWork(board, lease.item, { ...ending, outside, base: undefined });
}

/** The local half of ending a run, after the log has ended it. `tree` is the one that a report was judged on. */
export async function finishRun(board: Board, lease: Lease, item: Item | undefined, tree?: Snapshot): Promise<Receipt> {
  const ended = outcomeIn(item, lease.run);
  await keepChange(board, lease, ended.outcome === 'reported', tree);
  endLease(board, lease, ended.outcome);
  if (hasClaim(item, lease.run) && lease.for !== 'verify') derive(board, () => writeProgress(board, item));
  const { run, title } = lease;
  return addReceipt(board, { run, item: lease.item, title, for: lease.for, ...ended, at: new Date().toISOString() });
}

/** Finishes what a crash left half done, and ends the runs that a decision has ended, here or in another clone. */
export async function reconcileRuns(board: Board): Promise<void> {
  for (const { run, item } of leasesIn(board, 'pending'))
    settlePendingLease(board, run, hasClaim(loadItem(board, item), run));
  for (const lease of leasesIn(board, 'live')) {
    const item = loadItem(board, lease.item);
    if (!hasClaim(item, lease.run) || item.history.state.runs.some(({ run }) => run === lease.run)) continue;
    await finishRun(board, lease, item);
  }
}
