// Every write that Gateboard makes to the board, so that the guard can tell them from a script's.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import { namesIn } from './files';
import type { Place } from './place';

export interface JournalEntry {
  at: number;
  /** Relative to the board's root. */
  path: string;
  before: string;
  after: string;
}

const DAYS_KEPT = 2;

/** Blind to line ends, which git may convert. A missing file is ''. */
export function contentMark(text: string | undefined): string {
  return text === undefined ? '' : sha256(text.replaceAll('\r\n', '\n')).slice(0, 20);
}

export function journalWrite(place: Place, file: string, before: string | undefined, after: string | undefined): void {
  const folder = path.join(place.localDir, 'journal');
  const today = path.join(folder, new Date().toISOString().slice(0, 10));
  if (!fs.existsSync(today)) {
    fs.mkdirSync(folder, { recursive: true });
    for (const day of namesIn(folder).sort().slice(0, -DAYS_KEPT)) fs.rmSync(path.join(folder, day), { force: true });
  }
  const entry: JournalEntry = { at: Date.now(), path: file, before: contentMark(before), after: contentMark(after) };
  fs.appendFileSync(today, `\n${JSON.stringify(entry)}`);
}
