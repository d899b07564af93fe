// What the index keeps of one item, and how it knows that the item's files are still the ones that it read.
import fs from 'node:fs';
import path from 'node:path';
import type { Card } from '../core/card';
import { ITEM_FILE } from '../core/documents/item-file';
import { PLAN_FILE } from '../core/documents/plan';
import { TEST_CASES_FILE } from '../core/documents/test-cases';
import { sha256 } from '../core/hash';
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
  /** Empty where the item must be read again each time. */
  stamp: string;
  card: Card;
  decisions: PastDecision[];
  /** The search line, or where a saved frame has it. */
  words: string | { lines(): string[]; at: number };
}

/** An item's files at one moment, before they are read. */
export interface Look extends Pick<Reading, 'folder' | 'stats'> {
  stamp: string;
}

const WATCHED_FILES = [ITEM_FILE, LOG_FILE, PLAN_FILE, TEST_CASES_FILE];
/** A file that changed this recently could change again without its times moving. FAT counts in two seconds. */
const SETTLE_MS = 2100;
const IF_PRESENT = { throwIfNoEntry: false };
const numbers = new Float64Array(WATCHED_FILES.length * 4);
const bytes = new Uint8Array(numbers.buffer);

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
      return { stamp: '' };
    }
    stats.set(name, found);
    if (found && found.ctimeMs > settledBefore) settled = false;
    numbers[at++] = found?.ino ?? 0;
    numbers[at++] = found?.size ?? 0;
    numbers[at++] = found?.mtimeMs ?? 0;
    numbers[at++] = found?.ctimeMs ?? 0;
  }
  return { stamp: settled && stats.get(ITEM_FILE) ? sha256(bytes).slice(0, 20) : '', folder, stats };
}

export function readRow(board: Board, id: string, look: Look, verifies?: Reading['verifies']): Row | undefined {
  let { stamp } = look;
  const { folder, stats } = look;
  const item = loadItem(board, id, { folder, stats, verifies, onOutsideCause: () => (stamp = '') });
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
  const saved = JSON.parse(frame.toString('utf8', 0, end)) as [string, Card, PastDecision[]][];
  const lines = lazyLines(Buffer.from(frame.subarray(end + 1)));
  return saved.map(([stamp, card, decisions], at) => ({ stamp, card, decisions, words: { lines, at } }));
}

function lazyLines(content: Buffer | string[]): () => string[] {
  return () => (Array.isArray(content) ? content : (content = content.toString().split('\n')));
}
