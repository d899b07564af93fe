import { LIMITS } from '../core/limits';
import type { Health } from '../core/outage';
import { preview } from '../core/text';
import type { Receipt } from '../core/views/queue';
import { Records } from './local-state';
import type { Place } from './place';

const RECEIPTS_KEPT = 100;

export interface QueueState {
  paused: boolean;
  /** Oldest first. */
  receipts: Receipt[];
  /** How many of the newest receipts no dispatcher has been given. */
  unread: number;
  /** What a dispatcher was last told to start, and how many times running. */
  handedOut?: { item: string; at: string; times: number };
  /** What that dispatcher's workers have shown of its agent. */
  health?: Health;
}

const stored = new Records<QueueState>('queue');

export function readQueueState(place: Place): QueueState {
  return stored.read(place) ?? { paused: false, receipts: [], unread: 0 };
}

/** Needs the board's lock. */
export function updateQueueState(place: Place, change: Partial<QueueState>): void {
  stored.write(place, { ...readQueueState(place), ...change });
}

/** The whole summary is in the log. A receipt holds as much of it as fits. */
export function addReceipt(place: Place, whole: Receipt): Receipt {
  const receipt = { ...whole, title: preview(whole.title, 100), summary: preview(whole.summary, 1200) };
  while (receipt.summary.length > 20 && Buffer.byteLength(JSON.stringify(receipt)) > LIMITS.receiptBytes) {
    receipt.summary = preview(receipt.summary, Math.floor(Array.from(receipt.summary).length * 0.8));
  }
  const { receipts, unread } = readQueueState(place);
  updateQueueState(place, { receipts: [...receipts, receipt].slice(-RECEIPTS_KEPT), unread: unread + 1 });
  return receipt;
}
