// What the index keeps of one item.
import type { Card } from '../core/card';
import { cardOf } from '../core/item';
import type { Seal } from '../core/log/events';
import { type History, vouchedFor } from '../core/log/history';
import type { PastDecision } from '../core/past-decisions';
import { pastDecisionsOf } from '../core/past-decisions';
import { searchLineOf } from '../core/search';
import type { Board } from './board';
import { loadItem } from './item';
import type { Reading } from './item';
import type { Look } from './look';
import { verifiesInBackground } from './seals';

export interface Row {
  /** 0 where the item must be read again each time. */
  stamp: number;
  card: Card;
  decisions: PastDecision[];
  /** The search line, or where a saved frame has it. */
  words: string | { lines(): string[]; at: number };
}

function read(board: Board, id: string, look: Look, verifies?: Reading['verifies']): [Row, History] | [] {
  let { stamp } = look;
  const { folder, stats } = look;
  const item = loadItem(board, id, { folder, stats, verifies, onOutsideCause: () => (stamp = 0) });
  if (!item) return [];
  const row = { stamp, card: cardOf(item, board), decisions: pastDecisionsOf(item), words: searchLineOf(item) };
  return [row, item.history];
}

/** Verifies every seal. */
export function readRow(board: Board, id: string, look: Look): Row | undefined {
  return read(board, id, look)[0];
}

/**
 * For an item that is new to the index. Seals are much of a first build's work, so the item is read as if they were
 * good, and other threads verify those that its card rests on. `done` gets the row only after that, and gets none if one
 * was bad.
 */
export function readFirstRow(board: Board, id: string, look: Look, done: (row: Row | undefined) => void): void {
  const seals: [eventId: string, seal: Seal][] = [];
  const [row, history] = read(board, id, look, (eventId, seal) => seals.push([eventId, seal]) > 0);
  const vouched = history ? vouchedFor(history) : [];
  const due = seals.filter(([eventId]) => !vouched.includes(eventId));
  let waiting = due.length;
  let allGood = true;
  if (!waiting) done(row);
  for (const [eventId, seal] of due) {
    verifiesInBackground(eventId, seal, (good) => {
      allGood &&= good;
      if (!--waiting) done(allGood ? row : undefined);
    });
  }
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
  const lines = lazyLines(frame.subarray(end + 1));
  return saved.map(([stamp, card, decisions], at) => ({ stamp, card, decisions, words: { lines, at } }));
}

function lazyLines(content: Buffer | string[]): () => string[] {
  return () => (Array.isArray(content) ? content : (content = content.toString().split('\n')));
}
