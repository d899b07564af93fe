// The index: every item's card, search line and answered questions. It is only a cache, and no gate reads it.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Card } from '../core/card';
import { sha256 } from '../core/hash';
import { cardOf } from '../core/item';
import { pastDecisionsOf } from '../core/memory';
import type { PastDecision } from '../core/memory';
import { searchLineOf } from '../core/search';
import type { Board } from './board';
import { readRecord, writeWhole } from './files';
import { loadItem } from './item';
import { itemIds } from './item-ids';

interface Row {
  stamp: string;
  card: Card;
  words: string;
  decisions: PastDecision[];
}

const WATCHED_FILES = ['item.md', 'log.jsonl', 'plan.md', 'test-cases.md'];
/** A file that changed this recently could change again without its times moving. */
const SETTLE_MS = 2000;
const SLICE_MS = 15;

export class Catalog {
  private rows = new Map<string, Row>();
  private basis = '';

  card(id: string): Card | undefined {
    return this.rows.get(id)?.card;
  }

  cards(): Card[] {
    return Array.from(this.rows.values(), (row) => row.card);
  }

  words(id: string): string {
    return this.rows.get(id)?.words ?? '';
  }

  decisions(): PastDecision[] {
    return [...this.rows.values()].flatMap((row) => row.decisions);
  }

  /** Checks the index against the files: all items, or only those named. Gives the ids whose cards may have changed. */
  async refresh(
    board: Board,
    options: { only?: readonly string[]; onProgress?(done: number, total: number): void } = {},
  ): Promise<string[]> {
    const file = path.join(board.localDir, 'index.json');
    const basis = sha256(JSON.stringify([board.config, board.problem, board.trustedKeys.toSorted()]));
    const only = basis === this.basis ? options.only : undefined;
    // Saved rows are news to the caller, though they need no reading.
    const replaced: string[] = [];
    if (basis !== this.basis) {
      const before = this.rows;
      const saved = readRecord<{ basis: string; rows: [string, Row][] }>(file);
      this.rows = new Map(saved?.basis === basis ? saved.rows : []);
      this.basis = basis;
      for (const id of [...before.keys(), ...this.rows.keys()]) replaced.push(id);
    }
    const ids = only ?? [...new Set([...itemIds(board), ...this.rows.keys()])];
    const changed: string[] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const [index, id] of ids.entries()) {
      if (this.update(board, id)) changed.push(id);
      if (performance.now() < sliceEnd) continue;
      options.onProgress?.(index, ids.length);
      await breathe();
      sliceEnd = performance.now() + SLICE_MS;
    }
    if (changed.length && !only) writeWhole(file, JSON.stringify({ basis, rows: [...this.rows] }), { durable: false });
    return [...new Set([...replaced, ...changed])];
  }

  private update(board: Board, id: string): boolean {
    const stamp = stampOf(path.join(board.boardDir, 'items', id));
    if (stamp && this.rows.get(id)?.stamp === stamp) return false;
    const item = loadItem(board, id);
    if (!item) return this.rows.delete(id);
    const card = cardOf(item, board);
    // A problem may depend on files beyond the item's own, so it is looked at each time.
    const row = {
      stamp: card.problems.length ? '' : stamp,
      card,
      words: searchLineOf(item),
      decisions: pastDecisionsOf(item),
    };
    this.rows.set(id, row);
    return true;
  }
}

/** Empty when it cannot vouch for the files. */
function stampOf(folder: string): string {
  let stamp = '';
  for (const name of WATCHED_FILES) {
    let found;
    try {
      found = fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false });
    } catch {
      return '';
    }
    if (found && Date.now() - found.ctimeMs < SETTLE_MS) return '';
    stamp += found ? `${found.ino},${found.size},${found.mtimeMs},${found.ctimeMs};` : ';';
  }
  return stamp;
}
