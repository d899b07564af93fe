// What the index keeps of one item.
import type { Card } from '../core/card';
import { cardOf } from '../core/item';
import { pastDecisionsOf } from '../core/memory';
import type { PastDecision } from '../core/memory';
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
  const lines = lazyLines(frame.subarray(end + 1));
  return saved.map(([stamp, card, decisions], at) => ({ stamp, card, decisions, words: { lines, at } }));
}

function lazyLines(content: Buffer | string[]): () => string[] {
  return () => (Array.isArray(content) ? content : (content = content.toString().split('\n')));
}
