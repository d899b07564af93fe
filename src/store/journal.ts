// Who else changed files, so that the guard can tell their work from a script's.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { namesIn, readRecord, writeRecord } from './files';
import type { Place } from './place';

type Local = Pick<Place, 'localDir'>;

/** Paths are relative to the board's root. */
type Note =
  /** By Gateboard, from one content to another. */
  | { kind: 'write'; path: string; before: string; after: string }
  /** By the person, in the editor. `blob` keeps what was saved in the run archive. */
  | { kind: 'save'; path: string; after: string; blob?: string }
  /** By a chat with the right to, or by the person in the explorer. It covers all that is under the path. */
  | { kind: 'touching' | 'touched'; path: string };

export type JournalEntry = Note & { at: number };

const DAYS_KEPT = 2;

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** Blind to line ends, which git may convert. A missing file is ''. */
export function contentMark(text: string | undefined): string {
  return text === undefined ? '' : sha256(text.replaceAll('\r\n', '\n')).slice(0, 20);
}

export function journal(place: Local, note: Note): void {
  const folder = path.join(place.localDir, 'journal');
  const today = path.join(folder, dayOf(Date.now()));
  if (!fs.existsSync(today)) {
    fs.mkdirSync(folder, { recursive: true });
    for (const day of namesIn(folder).sort().slice(0, -DAYS_KEPT)) fs.rmSync(path.join(folder, day), { force: true });
  }
  fs.appendFileSync(today, `\n${JSON.stringify({ at: Date.now(), ...note })}`);
}

export function journalWrite(place: Local, file: string, before: string | undefined, after: string | undefined): void {
  journal(place, { kind: 'write', path: file, before: contentMark(before), after: contentMark(after) });
}

/** For a local record that widens what agents may do. The guard undoes any other write to one. */
export function writeGuardedRecord(place: Local, file: string, record: unknown): void {
  journalWrite(place, path.basename(file), JSON.stringify(readRecord(file)), JSON.stringify(record));
  writeRecord(file, record);
}

/** Oldest first, without lines that a crash has torn. */
export function readJournal(place: Local, since: number): JournalEntry[] {
  const folder = path.join(place.localDir, 'journal');
  const days = namesIn(folder).filter((day) => day >= dayOf(since));
  const lines = days.sort().flatMap((day) => fs.readFileSync(path.join(folder, day), 'utf8').split('\n'));
  const wanted = (line: string): boolean => Number(/^\{"at":(\d+),/.exec(line)?.[1]) >= since && line.endsWith('"}');
  return lines.filter(wanted).map((line) => JSON.parse(line) as JournalEntry);
}
