// Every function here needs the board's lock, and an item that was loaded under it.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { decisionsText } from '../core/documents/decisions';
import { withField } from '../core/documents/front-matter';
import type { FieldValue } from '../core/documents/front-matter';
import { readItemFile, withoutMirrorConflict } from '../core/documents/item-file';
import { madeAt, mirrorOf } from '../core/item';
import type { Item } from '../core/item';
import { DECISIONS_FILE, ITEM_FILE, LOG_FILE } from '../core/item-files';
import { LIMITS } from '../core/limits';
import { isDecision } from '../core/log/events';
import type { Actor, AgentStatement, Decision, Statement } from '../core/log/events';
import { whyNot } from '../core/log/legality';
import { readLog, withLines, writeLine } from '../core/log/lines';
import { whyNotYet } from '../core/log/rivals';
import { pastDecisionsOf } from '../core/past-decisions';
import { refusalFor } from '../core/problems';
import { Refusal } from '../core/refusal';
import type { Status } from '../core/states';
import type { Board } from './board';
import { boardFolder, boardPath, checkDocument, ensureGitFiles, readDocument, writeBoardFile } from './board-files';
import { logError } from './error-log';
import { noteAnswers } from './decision-hints';
import { rename } from './files';
import { folderToWrite, historyOf, itemFolder } from './item';
import { contentMark, journalWrite } from './journal';
import { rememberLog } from './memory';
import { publishKey } from './people';
import { requireUnretired } from './retirements';
import type { Person } from './seals';

export interface SealedLines {
  lines: string[];
  /** The last hold or decision among them, which the clone remembers. */
  memorable?: string;
}

/** Events that are ready for a log, and the item as it will be with them. */
export interface Addition extends SealedLines {
  after: Item;
}

function creation(item: string): Statement {
  return { type: 'created', data: { item, nonce: randomBytes(16).toString('hex') } };
}

export function requireWritable(item: Item): void {
  if (item.unreadable) throw refusalFor(item.unreadable, item.id);
}

export function writeItemFile(board: Board, id: string, name: string, text: string): void {
  // Git would take a file that differs only in its line ends for modified, and refuse to switch branches over it.
  if (contentMark(readDocument(itemFolder(board, id), name)) === contentMark(checkDocument(name, text))) return;
  const folder = folderToWrite(board, id);
  writeBoardFile(board, path.join(folder, name), readDocument(folder, name), text);
}

/** Reads item.md again, so that a save which came while the operation ran is kept. `rewrite` changes the rest of it. */
export function setFields(
  board: Board,
  item: Item,
  values: Record<string, FieldValue | undefined>,
  rewrite = (text: string): string => text,
): void {
  requireWritable(item);
  let text = rewrite(withoutMirrorConflict(readDocument(itemFolder(board, item.id), ITEM_FILE) ?? ''));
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

/** Has item.md propose a status again, right after a move. */
export function restoreProposal(board: Board, item: Item, status: Status): void {
  setFields(board, item, { status });
  keepProposal(board, item);
}

/** The lines that would record these statements after what the item's log holds now. Nothing is written. */
function linesFor(board: Board, item: Item, actor: Actor, statements: readonly Statement[], person?: Person): Addition {
  requireWritable(item);
  let { history } = item;
  const lines: string[] = [];
  let memorable: string | undefined;
  for (const statement of [...(history.heads.length ? [] : [creation(item.id)]), ...statements]) {
    const refusal = whyNot(history.state, statement) ?? whyNotYet(history.state, statement);
    if (refusal) throw refusal;
    const at = new Date(statement.type === 'created' ? madeAt(item) : Date.now()).toISOString();
    const event = { ...statement, parents: history.heads, at, actor };
    const { id, line } = writeLine(event, isDecision(statement) ? person?.seal : undefined);
    if (line.length > LIMITS.documentBytes) throw new Refusal({ kind: 'eventTooLarge', limit: LIMITS.documentBytes });
    lines.push(line);
    history = historyOf(board, item.id, readLog(withLines(item.texts.log ?? '', lines)));
    if (isDecision(statement) || statement.type === 'held') memorable = id;
  }
  const log = withLines(item.texts.log ?? '', lines);
  if (Buffer.byteLength(log) > LIMITS.logBytes + (person ? LIMITS.decisionReserveBytes : 0))
    throw new Refusal({ kind: 'logFull', item: item.id, limit: LIMITS.logBytes });
  return { lines, memorable, after: { ...item, texts: { ...item.texts, log }, history, lostHistory: false } };
}

/** The log is replaced whole, so several statements land together or not at all. */
function writeLog(board: Board, item: Item, log: string): void {
  ensureGitFiles(board);
  writeBoardFile(board, path.join(folderToWrite(board, item.id), LOG_FILE), item.texts.log, log);
}

async function append(board: Board, item: Item, { after, memorable }: Addition, by: Actor['kind']): Promise<Item> {
  const { history } = after;
  const { log = '' } = after.texts;
  writeLog(board, item, log);
  if (history.state.trail.at(-1)?.type === 'answered') noteAnswers(board, pastDecisionsOf(after));
  const moved = history.state.status !== item.history.state.status || Boolean(item.history.state.conflict);
  const proposing = moved && by === 'agent' && mirrorOf(item).proposal;
  const result = proposing ? keepProposal(board, after) : after;
  writeDerivedFiles(board, result, moved && !proposing);
  if (memorable)
    await rememberLog(board, item.id, { event: memorable, log }).catch((error) =>
      logError(board, 'remembering', error),
    );
  return result;
}

export async function recordAgentEvent(board: Board, item: Item, agent: string, said: AgentStatement): Promise<Item> {
  return append(board, item, linesFor(board, item, { kind: 'agent', name: agent }, [said]), 'agent');
}

/** Starts the log of an item that was made by hand, whose age would otherwise follow its files' times. */
export function keepAge(board: Board, item: Item, actor: Actor): void {
  if (item.texts.log || item.lostHistory) return;
  const { log = '' } = linesFor(board, item, actor, []).after.texts;
  writeLog(board, item, log);
}

/** Seals decisions without recording them, for a commit that must hold them before they count. */
export function sealDecisions(board: Board, item: Item, person: Person, decisions: readonly Decision[]): Addition {
  requireUnretired(board, person);
  const trusting = { ...board, trustedKeys: [...board.trustedKeys, person.key] };
  const addition = linesFor(trusting, item, { kind: 'person', name: person.name }, decisions, person);
  // The key goes where the decision goes.
  if (!item.away) publishKey(board, person);
  return addition;
}

export async function recordDecisions(
  board: Board,
  item: Item,
  person: Person,
  made: readonly Decision[],
): Promise<Item> {
  return append(board, item, sealDecisions(board, { ...item, away: undefined }, person, made), 'person');
}

/** Records what `sealDecisions` gave. It can be repeated. */
export async function recordSealed(board: Board, item: Item, { lines, memorable }: SealedLines): Promise<void> {
  const before = item.texts.log ?? '';
  const missing = lines.filter((line) => !before.includes(line));
  const log = missing.length ? withLines(before, missing) : before;
  const after = { ...item, texts: { ...item.texts, log }, history: historyOf(board, item.id, readLog(log)) };
  await append(board, item, { lines, memorable, after }, 'person');
}

/** The files that recording an addition would change, by name. */
export function filesAfter({ after: { texts, history } }: Addition): Record<string, string> {
  const decisions = decisionsText(history.state);
  return {
    [LOG_FILE]: texts.log ?? '',
    [ITEM_FILE]: withField(withoutMirrorConflict(texts.item ?? ''), 'status', history.state.status),
    ...(decisions && { [DECISIONS_FILE]: decisions }),
  };
}

/** The folder appears whole, by one rename. */
export function createItem(
  board: Board,
  id: string,
  actor: Actor,
  documents: Record<string, string>,
  images: Record<string, Buffer> = {},
): void {
  const { line } = writeLine({ ...creation(id), parents: [], at: new Date().toISOString(), actor });
  for (const [name, text] of Object.entries(documents)) checkDocument(name, text);
  const folder = itemFolder(board, id);
  const staging = path.join(boardFolder(board, 'items'), `.${id}.tmp`);
  ensureGitFiles(board);
  try {
    fs.mkdirSync(staging, { recursive: true });
    for (const [name, content] of Object.entries({ ...images, ...documents, [LOG_FILE]: `${line}\n` })) {
      journalWrite(board, boardPath(board, path.join(folder, name)), undefined, content.toString());
      fs.writeFileSync(path.join(staging, name), content, { flag: 'wx', flush: true });
    }
    rename(staging, folder);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
