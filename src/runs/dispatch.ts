// What every dispatcher shares, with or without a model in it.
import { whyNotStart } from '../core/item';
import type { RunKind } from '../core/states';
import type { Receipt } from '../core/views';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { recordAgentEvent } from '../store/item-writer';
import { leasesIn } from '../store/leases';
import { addReceipt, readQueueState } from '../store/queue-state';
import { endRun } from './end';

/** The names in media/agents. */
export const WORKER_AGENTS = { plan: 'Gateboard Planner', implement: 'Gateboard Worker', verify: 'Gateboard Verifier' };

export interface Assignment {
  item: string;
  for: RunKind;
  /** When the worker was started. */
  at: string;
}

/** It holds the id alone: an item's own text reaches a worker only in its brief. */
export function workerPrompt(item: string, kind: RunKind, apart = false): string {
  const id = JSON.stringify(item);
  // The first words become the chat's title.
  return `Item ${id}, to ${kind}. Call gateboard_claim with id ${id}${apart ? ', apart true' : ''} and for "${kind}", then follow each reply's next step until the run has ended.`;
}

/** The receipt of a worker that has ended. One that left none gets a failed one. Needs the board's lock. */
export async function settleWorker(
  board: Board,
  assignment: Assignment,
  agent: string,
  reason: string,
): Promise<Receipt> {
  const { item: id, for: kind, at } = assignment;
  const item = loadItem(board, id);
  const lease = leasesIn(board, 'live').find((live) => live.item === id && live.for === kind && live.startedAt >= at);
  if (lease) return endRun(board, lease, { type: 'released', data: { run: lease.run, reason } }, agent);
  const given = readQueueState(board).receipts.findLast(
    (receipt) => receipt.item === id && receipt.for === kind && receipt.at >= at,
  );
  if (given) return given;
  if (item && !whyNotStart(item, kind, []))
    await recordAgentEvent(board, item, agent, { type: 'missed', data: { for: kind, reason } });
  const title = item?.file.title ?? id;
  return addReceipt(board, {
    item: id,
    title,
    for: kind,
    outcome: 'failed',
    summary: reason,
    at: new Date().toISOString(),
  });
}
