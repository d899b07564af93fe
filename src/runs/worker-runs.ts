// The runs of one worker process. They are told by its mark, since it may claim another item than it was given.
import type { Receipt } from '../core/views';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { endedLease, leasesIn } from '../store/leases';
import type { Lease } from '../store/leases';
import { readQueueState } from '../store/queue-state';
import { settleWorker } from './dispatch';
import type { Assignment } from './dispatch';
import { endRun } from './end';

/** Some hosts start their MCP servers with a bare environment, so a claim made there may be any worker's. */
export const UNMARKED = 'unmarked';
const AGENT = 'gateboard run';

export interface MarkedAssignment extends Assignment {
  mark: string;
}

function owns({ mark, item, for: kind, at }: MarkedAssignment, lease: Lease | undefined): boolean {
  if (lease?.worker !== UNMARKED) return lease?.worker === mark;
  return lease.item === item && lease.for === kind && lease.startedAt >= at;
}

export function liveRunsOf(board: Board, worker: MarkedAssignment): Lease[] {
  return leasesIn(board, 'live').filter((lease) => owns(worker, lease));
}

function receiptsOf(board: Board, worker: MarkedAssignment): Receipt[] {
  return readQueueState(board).receipts.filter(
    ({ run, at }) => run && at >= worker.at && owns(worker, endedLease(board, run)),
  );
}

/** Whether the person has ended one of its runs: with Stop, or by deciding something else about the item. */
export function endedByPerson(board: Board, worker: MarkedAssignment): 'stopped' | 'decided' | undefined {
  for (const { item, run, outcome } of receiptsOf(board, worker)) {
    if (outcome !== 'failed') continue;
    const trail = loadItem(board, item)?.history.state.trail ?? [];
    const last = trail.findLast((event) => 'run' in event.data && event.data.run === run)?.type;
    if (last !== 'released') return last === 'stopped' ? last : 'decided';
  }
  return undefined;
}

/** Fails the runs that an ended worker left open, and gives all its receipts. Needs the board's lock. */
export async function failOpenRuns(board: Board, worker: MarkedAssignment, reason: string): Promise<Receipt[]> {
  for (const lease of liveRunsOf(board, worker))
    await endRun(board, lease, { type: 'released', data: { run: lease.run, reason } }, AGENT);
  return receiptsOf(board, worker);
}

/** Fails the item of a worker that never claimed it, unless somebody else got there first. Needs the board's lock. */
export async function failUnclaimed(board: Board, worker: MarkedAssignment, reason: string): Promise<Receipt[]> {
  const taken =
    leasesIn(board, 'live').some(({ item }) => item === worker.item) ||
    readQueueState(board).receipts.some(({ item, at }) => item === worker.item && at >= worker.at);
  return taken ? [] : [await settleWorker(board, worker, AGENT, reason)];
}
