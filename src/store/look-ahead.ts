// Most of a warm `list` goes into looking at files, so on a big board a second thread starts from the other end.
// Nothing waits for that thread: an item that it has not reached is looked at in its turn.
import path from 'node:path';
import { Worker } from 'node:worker_threads';

export interface LookAhead {
  /** Ends in a separator. */
  items: string;
  /** Joined by "/", which is quicker to send than a list. */
  ids: string;
  /** One for each id, and 0 until either thread gets there. */
  stamps: Float64Array;
}

/** Below this, starting a thread costs more than it saves. */
export const LEAST_FOR_A_THREAD = 3000;
const PASSED = -1;

/** Gives a function that tells the stamp of each of `ids` in turn, or 0 where that is not known. */
export function lookAhead(programs: string, items: string, ids: readonly string[]): (() => number) | undefined {
  if (ids.length < LEAST_FOR_A_THREAD) return undefined;
  const stamps = new Float64Array(new SharedArrayBuffer(ids.length * Float64Array.BYTES_PER_ELEMENT));
  const workerData: LookAhead = { items, ids: ids.join('/'), stamps };
  new Worker(path.join(programs, 'look-ahead.cjs'), { workerData, execArgv: [], env: {} })
    .on('error', () => {})
    .unref();
  let at = 0;
  return () => {
    const stamp = stamps[at] ?? 0;
    stamps[at++] = PASSED;
    return stamp;
  };
}
