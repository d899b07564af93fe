import fs from 'node:fs';
import { readItemFile, withoutMirrorConflict } from '../core/documents/item-file';
import { readPlan } from '../core/documents/plan';
import { refuseConflict } from '../core/documents/front-matter';
import { branchFor } from '../core/elsewhere';
import type { Item } from '../core/item';
import { ITEM_FILE, LOG_FILE, PLAN_FILE, TEST_CASES_FILE } from '../core/item-files';
import { LIMITS } from '../core/limits';
import type { Seal } from '../core/log/events';
import { readHistory } from '../core/log/history';
import type { History } from '../core/log/history';
import { readLog } from '../core/log/lines';
import type { Log } from '../core/log/lines';
import { initialState } from '../core/log/state';
import { problemIn } from '../core/problems';
import type { Problem } from '../core/problems';
import { Refusal } from '../core/refusal';
import { isVoided } from '../core/retirements';
import { awayOf, bringHome, copyOf } from './away';
import type { Board } from './board';
import { boardFolder, plainFile, readDocument, readText } from './board-files';
import type { Stats } from './board-files';
import { namesIn } from './files';
import { exactId, noSuchItem, resolveId } from './item-ids';
import { rememberedEvents } from './memory';
import { verifies } from './seals';

/** For the index, which reads many items and keeps what it read. */
export interface Reading {
  /** The item's folder and its files, where they have just been looked at. */
  folder?: string;
  stats?: Stats;
  verifies?(eventId: string, seal: Seal): boolean;
  /** The result rests on more than the item's files: on another item, on this clone's memory, or on a failed read. */
  onOutsideCause?(): void;
}

/** For reading: it is the copy from the item's branch while the item is away. */
export function itemFolder(board: Board, id: string): string {
  const away = awayOf(board, id);
  return away ? copyOf(board, away) : boardFolder(board, 'items', id);
}

/** An item that is read from its branch comes into the checkout first. Needs the board's lock. */
export function folderToWrite(board: Board, id: string): string {
  bringHome(board, id);
  return boardFolder(board, 'items', id);
}

export function readLogText(folder: string, stats?: Stats): string | undefined {
  try {
    // Not strict about UTF-8: a torn line may end inside a character, and is then one damaged line.
    const found = plainFile(folder, LOG_FILE, LIMITS.logBytes + LIMITS.decisionReserveBytes, stats);
    return found && fs.readFileSync(found.file, 'utf8');
  } catch (error) {
    throw error instanceof Refusal && error.code === 'limit'
      ? new Refusal({ kind: 'logTooLarge', limit: LIMITS.logBytes })
      : error;
  }
}

export function historyOf(board: Board, id: string, log: Log, reading: Reading = {}): History {
  return readHistory(log, {
    item: id,
    verifies: reading.verifies ?? verifies,
    trusts: (key) => board.trustedKeys.includes(key),
    voids: (key, eventId) => isVoided(board.retirements, key, eventId),
    holds(other, eventId) {
      reading.onOutsideCause?.();
      try {
        const found = exactId(board, other);
        return Boolean(
          found && found !== id && readLog(readLogText(itemFolder(board, found)) ?? '').entries.has(eventId),
        );
      } catch {
        return false;
      }
    },
  });
}

/** Reads one item from its files, verifying every seal. What cannot be read becomes a problem of the item. */
export function loadItem(board: Board, id: string, reading: Reading = {}): Item | undefined {
  const { stats, onOutsideCause } = reading;
  const item: Item = {
    id,
    texts: {},
    file: readItemFile('', id),
    plan: { body: '' },
    testCases: '',
    history: { state: initialState(), heads: [], problems: [], untrustedKeys: [], stranded: [] },
    modifiedMs: 0,
  };
  function attempt(file: string, read: () => void): Problem | undefined {
    try {
      read();
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) onOutsideCause?.();
      return problemIn(file, error);
    }
  }
  let folder = '';
  item.unreadable = attempt('.', () => {
    const away = reading.folder ? undefined : awayOf(board, id);
    folder = reading.folder ?? (away ? copyOf(board, away) : boardFolder(board, 'items', id));
    if (away) item.away = { branch: branchFor(id), own: away.own };
  });
  // A stray file in items/, such as Thumbs.db, is no item. A Markdown file there may have been meant as one.
  if (item.unreadable) return /\.(?!md$)\w+$/i.test(id) ? undefined : item;

  const fileProblem = attempt(ITEM_FILE, () => {
    const found = plainFile(folder, ITEM_FILE, LIMITS.documentBytes, stats);
    if (!found) throw new Refusal({ kind: 'noItemFile' });
    item.modifiedMs = found.modifiedMs;
    item.texts.item = readText(found.file);
    item.file = readItemFile(withoutMirrorConflict(item.texts.item), id);
  });
  if (fileProblem?.code === 'no-item-file' && !namesIn(folder).length) return undefined;

  let newer: Problem | undefined;
  const logProblem = attempt(LOG_FILE, () => {
    item.texts.log = readLogText(folder, stats);
    const log = readLog(item.texts.log ?? '');
    newer = log.newer;
    if (!item.texts.log) item.bornMs = fs.lstatSync(folder).birthtimeMs;
    item.history = historyOf(board, id, log, reading);
    const stands = (event: string): boolean => log.entries.has(event) && !item.history.stranded.includes(event);
    item.lostHistory = !rememberedEvents(board, id).every(stands);
    if (item.lostHistory) onOutsideCause?.();
  });
  item.unreadable = fileProblem ?? logProblem ?? newer;

  const planProblem = attempt(PLAN_FILE, () => {
    item.texts.plan = readDocument(folder, PLAN_FILE, stats);
    if (item.texts.plan) item.plan = readPlan(item.texts.plan);
  });
  const casesProblem = attempt(TEST_CASES_FILE, () => {
    item.texts.testCases = readDocument(folder, TEST_CASES_FILE, stats);
    item.testCases = item.texts.testCases?.replace(/^\uFEFF/, '') ?? '';
    refuseConflict(item.testCases);
  });
  item.unreadableDocument = planProblem ?? casesProblem;
  // Once the work has begun, mending a slip would only void the approval.
  if (['submitted', 'accepted', 'planned'].includes(item.history.state.status))
    item.file.warnings.push(...item.file.slips, ...(item.plan.slips ?? []));
  return item;
}

/** By an id as somebody typed it. */
export function requireItem(board: Board, typed: string): Item {
  const item = loadItem(board, resolveId(board, typed));
  if (!item) throw noSuchItem(typed);
  return item;
}

/** By an id that a file or a record names, and which may be gone. */
export function findItem(board: Board, name: string): Item | undefined {
  try {
    return requireItem(board, name);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
