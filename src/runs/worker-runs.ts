// The runs of one worker. They are told by its mark where it has one, since it may claim another item than it was given.
import { PROVEN_MS } from '../core/outage';
import type { RunKind } from '../core/states';
import type { Receipt } from '../core/views/queue';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { endedLease, lastSeenMs, type Lease, leasesIn } from '../store/leases';
import { readQueueState } from '../store/queue-state';
import { endRun } from './end';

/** Some hosts start their MCP servers with a bare environment, so a claim made there may be any worker's. */
export const UNMARKED = 'unmarked';

export interface Assignment {
  item: string;
  for: RunKind;
  /** When the worker was given the item. */
  at: string;
  /** Missing for a chat or a subagent, whose claims carry none. */
  mark?: string;
}

export function owns({ mark, item, for: kind, at }: Assignment, lease: Lease | undefined): boolean {
  if (!lease) return false;
  if (mark && lease.worker !== UNMARKED) return lease.worker === mark;
  return lease.item === item && lease.for === kind && lease.startedAt >= at;
}

export function liveRunsOf(board: Board, worker: Assignment): Lease[] {
  return leasesIn(board, 'live').filter((lease) => owns(worker, lease));
}

export function receiptsOf(board: Board, worker: Assignment): Receipt[] {
  return readQueueState(board).receipts.filter(
    ({ run, at }) => run && at >= worker.at && owns(worker, endedLease(board, run)),
  );
}

/** Whether its agent went on for long enough after the claim to show that it can work. */
export function hasWorked(board: Board, { run, startedAt }: Lease): boolean {
  return lastSeenMs(board, run) - Date.parse(startedAt) > PROVEN_MS;
}

/** Whether the person has ended one of these runs: with Stop, or by deciding something else about the item. */
export function endedByPerson(board: Board, receipts: readonly Receipt[]): 'stopped' | 'decided' | undefined {
  for (const { item, run, outcome } of receipts) {
    if (outcome !== 'failed') continue;
    const trail = loadItem(board, item)?.history.state.trail ?? [];
    const last = trail.findLast((event) => 'run' in event.data && event.data.run === run)?.type;
    if (last !== 'released') return last === 'stopped' ? last : 'decided';
  }
  return undefined;
}

/** Fails the runs that an ended worker left open. Needs the board's lock. */
export async function failOpenRuns(
  board: Board,
  worker: Assignment,
  reason: string,
  agent = 'gateboard run',
): Promise<void> {
  for (const lease of liveRunsOf(board, worker))
    await endRun(board, lease, { type: 'released', data: { run: lease.run, reason } }, agent);
}
