// The index: every item's card, search line and answered questions. It is only a cache, and no gate reads it.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Card } from '../core/card';
import type { PastDecision } from '../core/past-decisions';
import { type Board, trustKey } from './board';
import { boardFolder } from './board-files';
import { CacheFile } from './cache-file';
import { packRows, readFirstRow, readRow, unpackRows, wordsIn } from './catalog-row';
import type { Row } from './catalog-row';
import { noteDecisions } from './decision-hints';
import { MarkedCards } from './elsewhere';
import { itemEntries } from './item-ids';
import { lookAt } from './look';
import type { Look } from './look';
import { lookAhead } from './look-ahead';
import { inSlices } from './slices';

interface Refresh {
  /** Looks at these items alone. */
  only?: readonly string[];
  /** The folder of the built programs. With it, a second thread helps on a big board. */
  programs?: string;
  onProgress?(done: number, total: number): void;
  /**
   * Runs now and then during a look at all items, and may refresh some of them ahead of their turn. With it, a new
   * catalog has the cards that it has got to, while it reads the rest.
   */
  meanwhile?(): Promise<void>;
}

/** A digest of the sources, set by the build. Another build may make other rows from the same files. */
declare const BUILD_ID: string | undefined;

const ROWS_PER_FRAME = 200;
/** Of items whose seals are being verified. */
const MOST_AHEAD = 400;

/** The rows for one config and one set of trusted keys. */
class Rows {
  readonly byId = new Map<string, Row>();
  /** Saved rows are shown to nobody until they have been checked. */
  private readonly unchecked = new Map<string, Row>();
  private readonly changed: string[] = [];
  private list: Card[] | undefined;
  private loaded = false;
  private unsaved: Row[] = [];
  /** Replaced and deleted ones too. */
  private savedCount = 0;

  constructor(readonly cache: CacheFile) {}

  cards(): Card[] {
    return (this.list ??= Array.from(this.byId.values(), (row) => row.card));
  }

  async loadOnce(): Promise<void> {
    if (this.loaded) return;
    this.loaded = true;
    await inSlices(this.cache.frames(), (frame) => {
      for (const row of unpackRows(frame)) {
        this.unchecked.set(row.card.id, row);
        this.savedCount++;
      }
    });
  }

  /** A saved row can be seen from now on, so the caller checks it at once. */
  toCheck(id: string): Row | undefined {
    const saved = this.unchecked.get(id);
    if (saved && this.unchecked.delete(id) && !this.byId.has(id)) {
      this.byId.set(id, saved);
      this.noteChange(id);
    }
    return this.byId.get(id);
  }

  /** The ids of the cards that are new, changed or gone since the last call. */
  takeChanged(): string[] {
    return this.changed.splice(0);
  }

  /** Whether that changes what can be seen. */
  set(id: string, row: Row | undefined): boolean {
    const old = this.byId.get(id);
    const same = old && row ? packRows([{ ...old, stamp: row.stamp }]) === packRows([row]) : old === row;
    if (same && old && row) row.card = old.card;
    if (row) this.byId.set(id, row);
    else this.byId.delete(id);
    if (!same) this.noteChange(id);
    if (row?.stamp) this.keep(row);
    return !same;
  }

  save(): void {
    if (this.unsaved.length) this.cache.append(packRows(this.unsaved));
    this.savedCount += this.unsaved.length;
    this.unsaved = [];
  }

  /** Writes the file anew once it is damaged, or a fifth of it is out of date. */
  async tidy(): Promise<void> {
    const wasteful = this.savedCount > this.byId.size * 1.25 + ROWS_PER_FRAME;
    if (!(wasteful || this.cache.damaged) || !this.cache.clear()) return;
    this.savedCount = 0;
    await inSlices(this.byId.values(), (row) => row.stamp && this.keep(row));
    this.save();
  }

  private noteChange(id: string): void {
    this.changed.push(id);
    this.list = undefined;
  }

  private keep(row: Row): void {
    if (this.unsaved.push(row) >= ROWS_PER_FRAME) this.save();
  }
}

/** Brings rows up to date with the files. */
async function update(board: Board, rows: Rows, { only, programs, onProgress, meanwhile }: Refresh): Promise<void> {
  const items = boardFolder(board, 'items') + path.sep;
  const entries = only ? undefined : await itemEntries(board);
  const ids = [...(entries?.keys() ?? only ?? [])];
  // The listing tells which entries are plain folders. Any other is left to the reader, which follows no link.
  const isFolder = (id: string): boolean => entries?.get(id) === true;
  const nextStamp = programs && rows.cache.exists() ? lookAhead(programs, items, ids.filter(isFolder)) : undefined;
  await rows.loadOnce();
  if (entries) for (const id of rows.byId.keys()) if (!entries.has(id)) ids.push(id);
  const decisions: PastDecision[] = [];
  let ahead = 0;

  function put(id: string, row: Row | undefined): void {
    if (rows.set(id, row)) decisions.push(...(row?.decisions ?? []));
  }
  const look = (id: string): Look => {
    if (isFolder(id)) return lookAt(items + id);
    const copy = entries?.get(id);
    return { stamp: typeof copy === 'string' ? lookAt(copy).stamp : 0 };
  };
  function check(id: string): void {
    const old = rows.toCheck(id);
    const isCurrent = (stamp: number): boolean => stamp !== 0 && stamp === old?.stamp;
    if (nextStamp && isFolder(id) && isCurrent(nextStamp())) return;
    const now = look(id);
    if (isCurrent(now.stamp)) return;
    if (old || only) return put(id, readRow(board, id, now));
    ahead++;
    readFirstRow(board, id, now, (row) => {
      ahead--;
      put(id, row && !rows.byId.has(id) ? row : readRow(board, id, look(id)));
    });
  }
  async function catchUp(most: number): Promise<void> {
    while (ahead > most) await sleep(1);
  }

  await inSlices(ids, check, async (done) => {
    onProgress?.(done, ids.length);
    if (!only) await meanwhile?.();
    await catchUp(MOST_AHEAD);
  });
  await catchUp(0);
  rows.save();
  await noteDecisions(board, decisions);
  if (!only) await rows.tidy();
}

export class Catalog {
  private rows: Rows | undefined;
  private readonly marked = new MarkedCards();

  card(id: string): Card | undefined {
    const plain = this.rows?.byId.get(id)?.card;
    return plain && this.marked.card(plain);
  }

  /** The same list, until a card changes. */
  cards(): readonly Card[] {
    return this.marked.cards(this.rows?.cards() ?? []);
  }

  words(id: string): string {
    const row = this.rows?.byId.get(id);
    return row ? wordsIn(row) : '';
  }

  decisions(): PastDecision[] {
    return [...(this.rows?.byId.values() ?? [])].flatMap((row) => row.decisions);
  }

  /** Checks the index against the files. Gives the ids whose cards are new to this catalog, changed or gone. */
  async refresh(board: Board, options: Refresh = {}): Promise<string[]> {
    const changed = await this.refreshRows(board, options);
    const remarked = this.marked.update(board, (id) => this.rows?.byId.get(id)?.card);
    return [...new Set(changed.concat(remarked))];
  }

  private async refreshRows(board: Board, options: Refresh): Promise<string[]> {
    const build = typeof BUILD_ID === 'string' ? BUILD_ID : 'sources';
    const cache = new CacheFile(board, 'cards', [build, board.config, board.problem, trustKey(board)]);
    if (options.meanwhile && !options.only) this.rows ??= new Rows(cache);
    const current = this.rows;
    if (current?.cache.file === cache.file) return update(board, current, options).then(() => current.takeChanged());
    const rows = new Rows(cache);
    await update(board, rows, { programs: options.programs, onProgress: options.onProgress });
    const gone = [...(this.rows?.byId.keys() ?? [])].filter((id) => !rows.byId.has(id));
    this.rows = rows;
    return rows.takeChanged().concat(gone);
  }
}
