// Who changed which file, as far as anybody saw. It lets the board tell a chat's work from the person's, and both from
// a script's. It is only ever appended to, so that no writer needs a lock.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { orNothing } from '../core/or-nothing';
import { modifiedMs, namesIn, writeWhole } from './files';
import { entriesOf, type Local, localPath, type Records } from './local-state';

/** Paths are relative to the board's root. A `copy` names the file's content at that moment, and is '' for no file. */
type Note =
  /** By Gateboard, from one content to another. */
  | { kind: 'write'; path: string; before: string; after: string }
  /** By Gateboard, which put an item's change in or took it out. */
  | { kind: 'moved'; path: string }
  /** By the person, in the editor. */
  | { kind: 'save'; path: string; worktree: string; copy?: string }
  /** Before and after an edit by a chat with the right to it. */
  | { kind: 'editing' | 'edited'; path: string; chat: string; call: string; copy?: string }
  /** By the person in the explorer, or by a command with the right to. It covers all that is under the path. */
  | { kind: 'handled' | 'touched'; path: string };

export type JournalEntry = Note & { at: number };

const MOST_COPIED_BYTES = 8 * 1024 * 1024;

/** Each minute has a file of its own, so that a reader skips all that is older than it asks for. */
const minuteOf = (time: number): string => new Date(time).toISOString().slice(0, 16).replace(':', '');

/** Blind to line ends, which git may convert. A missing file is ''. */
export function contentMark(text: string | undefined): string {
  return text === undefined ? '' : sha256(text.replaceAll('\r\n', '\n')).slice(0, 20);
}

export function journal(place: Local, ...notes: Note[]): void {
  fs.mkdirSync(localPath(place, 'journal'), { recursive: true });
  const lines = notes.map((note) => `\n${JSON.stringify({ at: Date.now(), ...note })}`);
  fs.appendFileSync(localPath(place, 'journal', minuteOf(Date.now())), lines.join(''));
}

export function journalWrite(place: Local, file: string, before: string | undefined, after: string | undefined): void {
  journal(place, { kind: 'write', path: file, before: contentMark(before), after: contentMark(after) });
}

export function copyName(content: Buffer): string {
  return sha256(content).slice(0, 32);
}

/** Keeps a file's content without starting git. Nothing, for what is large, unreadable or no plain file. */
export function keepCopy(place: Local, file: string): string | undefined {
  const found = orNothing(() => fs.lstatSync(file));
  if (!found) return '';
  const content = found.isFile() && found.size <= MOST_COPIED_BYTES && orNothing(() => fs.readFileSync(file));
  if (!content) return undefined;
  const copy = copyName(content);
  writeWhole(localPath(place, 'copy', copy), content, { durable: false, mode: 0o600 });
  return copy;
}

/** For a local record that widens what agents may do. The guard undoes any other write to one. */
export function writeGuardedRecord<Value>(place: Local, records: Records<Value>, value: Value): void {
  journalWrite(place, path.basename(records.file(place)), JSON.stringify(records.read(place)), JSON.stringify(value));
  records.write(place, value);
}

/** Oldest first, without lines that a crash has torn. */
export function readJournal(place: Local, since: number): JournalEntry[] {
  const first = minuteOf(since);
  const minutes = namesIn(localPath(place, 'journal')).filter((minute) => minute >= first);
  const lines = minutes
    .sort()
    .flatMap((name) => fs.readFileSync(localPath(place, 'journal', name), 'utf8').split('\n'));
  const wanted = lines.filter((line) => Number(/^\{"at":(\d+),/.exec(line)?.[1]) >= since);
  return wanted.flatMap((line) => orNothing(() => JSON.parse(line) as JournalEntry) ?? []);
}

/** Removes what was noted before `time`, with the copies that no later note names. */
export function pruneJournal(place: Local, time: number): void {
  const named = new Set(readJournal(place, time).map((entry) => 'copy' in entry && entry.copy));
  for (const file of [...entriesOf(place, 'journal'), ...entriesOf(place, 'copy')])
    if (modifiedMs(file) < time && !named.has(path.basename(file))) fs.rmSync(file, { force: true });
}
