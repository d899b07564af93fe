// What the index keeps of one item, and how it knows that the item's files are still the ones that it read.
import fs from 'node:fs';
import path from 'node:path';
import type { Card } from '../core/card';
import { ITEM_FILE } from '../core/documents/item-file';
import { PLAN_FILE } from '../core/documents/plan';
import { TEST_CASES_FILE } from '../core/documents/test-cases';
import { cardOf } from '../core/item';
import { LOG_FILE } from '../core/log/lines';
import { pastDecisionsOf } from '../core/memory';
import type { PastDecision } from '../core/memory';
import { searchLineOf } from '../core/search';
import type { Board } from './board';
import { loadItem } from './item';
import type { Reading } from './item';
import { verifiesInBackground } from './seals';

export interface Row {
  /** 0 where the item must be read again each time. */
  stamp: number;
  card: Card;
  decisions: PastDecision[];
  /** The search line, or where a saved frame has it. */
  words: string | { lines(): string[]; at: number };
}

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

export function readRow(board: Board, id: string, look: Look, verifies?: Reading['verifies']): Row | undefined {
  let { stamp } = look;
  const { folder, stats } = look;
  const item = loadItem(board, id, { folder, stats, verifies, onOutsideCause: () => (stamp = 0) });
  return item && { stamp, card: cardOf(item, board), decisions: pastDecisionsOf(item), words: searchLineOf(item) };
}

/**
 * Seals are most of a first build's work, so the item is read as if they were good while other threads verify them.
 * `done` gets the row only after that, and gets none if a seal was bad.
 */
export function readRowAhead(board: Board, id: string, look: Look, done: (row: Row | undefined) => void): void {
  let waiting = 1;
  let allGood = true;
  const settle = (good: boolean): void => {
    allGood &&= good;
    if (!--waiting) done(allGood ? row : undefined);
  };
  const row = readRow(board, id, look, (eventId, seal) => {
    waiting++;
    verifiesInBackground(eventId, seal, settle);
    return true;
  });
  settle(true);
}

export function wordsIn({ words }: Row): string {
  return typeof words === 'string' ? words : (words.lines()[words.at] ?? '');
}

/** One line of cards, then a search line for each, which only a search decodes. */
export function packRows(rows: readonly Row[]): string {
  return [JSON.stringify(rows.map((row) => [row.stamp, row.card, row.decisions])), ...rows.map(wordsIn)].join('\n');
}

export function unpackRows(frame: Buffer): Row[] {
  const end = frame.indexOf('\n');
  const saved = JSON.parse(frame.toString('utf8', 0, end)) as [number, Card, PastDecision[]][];
  const lines = lazyLines(Buffer.from(frame.subarray(end + 1)));
  return saved.map(([stamp, card, decisions], at) => ({ stamp, card, decisions, words: { lines, at } }));
}

function lazyLines(content: Buffer | string[]): () => string[] {
  return () => (Array.isArray(content) ? content : (content = content.toString().split('\n')));
}
