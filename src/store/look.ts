// How the index knows that an item's files are still the ones that it read.
import fs from 'node:fs';
import path from 'node:path';
import { ITEM_FILE, LOG_FILE, PLAN_FILE, TEST_CASES_FILE } from '../core/item-files';
import type { Reading } from './item';

/** An item's files at one moment, before they are read. */
export interface Look extends Pick<Reading, 'folder' | 'stats'> {
  stamp: number;
}

const WATCHED_FILES = [ITEM_FILE, LOG_FILE, PLAN_FILE, TEST_CASES_FILE];
/** A file that changed this recently could change again without its times moving. FAT counts in two seconds. */
const SETTLE_MS = 2100;
const IF_PRESENT = { throwIfNoEntry: false };
const numbers = new Float64Array(WATCHED_FILES.length * 4);
const words = new Uint32Array(numbers.buffer);

/** 53 bits of `numbers`. A call of a real hash would cost as much as one more `lstat` for each item. */
function mixed(): number {
  let [low, high] = [1, 2];
  for (const word of words) {
    low = Math.imul(low ^ (low >>> 15) ^ word, 0x85ebca6b);
    high = Math.imul(high ^ word ^ (high >>> 13), 0xc2b2ae35) + low;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The change time is in the stamp because no program can set it back. */
export function lookAt(folder: string): Look {
  const stats: Look['stats'] = new Map();
  const settledBefore = Date.now() - SETTLE_MS;
  let settled = true;
  let at = 0;
  for (const name of WATCHED_FILES) {
    let found;
    try {
      found = fs.lstatSync(folder + path.sep + name, IF_PRESENT);
    } catch {
      return { stamp: 0 };
    }
    stats.set(name, found);
    if (found && found.ctimeMs > settledBefore) settled = false;
    numbers[at++] = found?.ino ?? 0;
    numbers[at++] = found?.size ?? 0;
    numbers[at++] = found?.mtimeMs ?? 0;
    numbers[at++] = found?.ctimeMs ?? 0;
  }
  return { stamp: settled && stats.get(ITEM_FILE) ? mixed() : 0, folder, stats };
}
