// Every function here needs the board's lock, and an item that was loaded under it.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { decisionsText } from '../core/documents/decisions';
import { withField } from '../core/documents/front-matter';
import type { FieldValue } from '../core/documents/front-matter';
import { readItemFile, withoutMirrorConflict } from '../core/documents/item-file';
import { mirrorOf } from '../core/item';
import type { Item } from '../core/item';
import { DECISIONS_FILE, ITEM_FILE, LOG_FILE } from '../core/item-files';
import { LIMITS, tooLarge } from '../core/limits';
import { isDecision } from '../core/log/events';
import type { Actor, AgentStatement, Decision, Statement } from '../core/log/events';
import { whyNot } from '../core/log/legality';
import { readLog, withLines, writeLine } from '../core/log/lines';
import { pastDecisionsOf } from '../core/memory';
import { refusalFor } from '../core/problems';
import type { Board } from './board';
import { boardFolder, boardPath, checkDocument, ensureGitFiles, readDocument, writeBoardFile } from './board-files';
import { logError } from './error-log';
import { noteAnswers } from './decision-hints';
import { rename } from './files';
import { historyOf, itemFolder } from './item';
import { journalWrite } from './journal';
import { publishKey } from './people';
import type { Person } from './seals';
import { witness } from './witness';

function creation(item: string): Statement {
  return { type: 'created', data: { item, nonce: randomBytes(16).toString('hex') } };
}

export function requireWritable(item: Item): void {
  if (item.unreadable) throw refusalFor(item.unreadable, item.id);
}

export function writeItemFile(board: Board, id: string, name: string, text: string): void {
  const folder = itemFolder(board, id);
  writeBoardFile(board, path.join(folder, name), readDocument(folder, name), checkDocument(name, text));
}

/** Reads item.md again, so that a save which came while the operation ran is kept. */
export function setFields(board: Board, item: Item, values: Record<string, FieldValue | undefined>): void {
  requireWritable(item);
  let text = withoutMirrorConflict(readDocument(itemFolder(board, item.id), ITEM_FILE) ?? '');
  // A write makes the file newer than the last move, which would turn a stale mirror into a proposal.
  const mirror = mirrorOf(item).stale ? { status: item.history.state.status } : {};
  for (const [name, value] of Object.entries({ ...mirror, ...values })) text = withField(text, name, value);
  readItemFile(text, item.id);
  writeItemFile(board, item.id, ITEM_FILE, text);
}

/** For what follows from the log. The event is already safe, so a failure here is mended by the next write. */
export function derive(board: Board, write: () => void): void {
  try {
    write();
  } catch (error) {
    // Throwing it would tell the caller that an event failed which did not.
    logError(board, 'writing what follows from an event', error);
  }
}

export function writeDerivedFiles(board: Board, item: Item, moved: boolean): void {
  const { state } = item.history;
  if (moved || mirrorOf(item).stale) derive(board, () => setFields(board, item, { status: state.status }));
  const decisions = decisionsText(state);
  if (decisions) derive(board, () => writeItemFile(board, item.id, DECISIONS_FILE, decisions));
}

/** An agent's move leaves what item.md proposes for the person to settle. Only a file newer than the move proposes. */
function keepProposal(board: Board, item: Item): Item {
  const now = new Date(Date.now() + 1);
  derive(board, () => fs.lutimesSync(path.join(itemFolder(board, item.id), ITEM_FILE), now, now));
  return { ...item, modifiedMs: now.getTime() };
}

/** The log is replaced whole, so several statements land together or not at all. */
function append(board: Board, item: Item, actor: Actor, statements: readonly Statement[], person?: Person): Item {
  requireWritable(item);
  let { history } = item;
  let log = item.texts.log ?? '';
  let witnessed: string | undefined;
  for (const statement of [...(history.heads.length ? [] : [creation(item.id)]), ...statements]) {
    const refusal = whyNot(history.state, statement);
    if (refusal) throw refusal;
    const event = { ...statement, parents: history.heads, at: new Date().toISOString(), actor };
    const { id, line } = writeLine(event, isDecision(statement) ? person?.seal : undefined);
    if (line.length > LIMITS.documentBytes) throw tooLarge('The event', LIMITS.documentBytes);
    log = withLines(log, [line]);
    history = historyOf(board, item.id, readLog(log));
    if (isDecision(statement) || statement.type === 'held') witnessed = id;
  }
  if (Buffer.byteLength(log) > LIMITS.logBytes + (person ? LIMITS.decisionReserveBytes : 0)) {
    throw tooLarge(
      `The log of ${item.id}`,
      LIMITS.logBytes,
      'Only the person can still decide on it. Submit a new item for the rest.',
    );
  }
  ensureGitFiles(board);
  writeBoardFile(board, path.join(itemFolder(board, item.id), LOG_FILE), item.texts.log, log);
  const written = { ...item, texts: { ...item.texts, log }, history, removedLog: undefined };
  if (witnessed) derive(board, () => witness(board, item.id, witnessed, log));
  if (statements.some(({ type }) => type === 'answered')) noteAnswers(board, pastDecisionsOf(written));
  const moved = history.state.status !== item.history.state.status || Boolean(item.history.state.conflict);
  const proposing = moved && !person && mirrorOf(item).proposal;
  const result = proposing ? keepProposal(board, written) : written;
  writeDerivedFiles(board, result, moved && !proposing);
  return result;
}

export function recordAgentEvent(board: Board, item: Item, agent: string, statement: AgentStatement): Item {
  return append(board, item, { kind: 'agent', name: agent }, [statement]);
}

export function recordDecisions(board: Board, item: Item, person: Person, decisions: readonly Decision[]): Item {
  requireWritable(item);
  const trusting = { ...board, trustedKeys: [...board.trustedKeys, person.key] };
  const [first] = decisions;
  const refusal = first && whyNot(item.history.state, first);
  if (refusal) throw refusal;
  publishKey(board, person);
  return append(trusting, item, { kind: 'person', name: person.name }, decisions, person);
}

/** The folder appears whole, by one rename. */
export function createItem(board: Board, id: string, actor: Actor, documents: Record<string, string>): void {
  const { line } = writeLine({ ...creation(id), parents: [], at: new Date().toISOString(), actor });
  for (const [name, text] of Object.entries(documents)) checkDocument(name, text);
  const folder = itemFolder(board, id);
  const staging = path.join(boardFolder(board, 'items'), `.${id}.tmp`);
  ensureGitFiles(board);
  try {
    fs.mkdirSync(staging, { recursive: true });
    for (const [name, text] of Object.entries({ ...documents, [LOG_FILE]: `${line}\n` })) {
      journalWrite(board, boardPath(board, path.join(folder, name)), undefined, text);
      fs.writeFileSync(path.join(staging, name), text, { flag: 'wx', flush: true });
    }
    rename(staging, folder);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
