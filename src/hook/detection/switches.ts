// The guard pause and the list of trusted keys are outside the tree, and only the extension may write them.
import fs from 'node:fs';
import path from 'node:path';
import { readRecord, writeRecord } from '../../store/files';
import { pauseFile } from '../../store/guard-pause';
import { contentMark, readJournal } from '../../store/journal';
import { trustFile } from '../../store/people';
import type { Place } from '../../store/place';
import type { Baseline } from '../baselines';

/** The extension writes them without the board's lock, just after it has written the journal. */
const WRITE_LASTS_MS = 2000;

export function readSwitches(place: Place): Baseline['records'] {
  return Object.fromEntries([pauseFile(place), trustFile(place)].map((file) => [file, readRecord(file)]));
}

/** Puts back those that something else has written, and gives their names. */
export function restoreSwitches(place: Place, { records, at }: Baseline): string[] {
  return Object.entries(readSwitches(place)).flatMap(([file, now]) => {
    if (JSON.stringify(now) === JSON.stringify(records[file])) return [];
    const name = path.basename(file);
    const last = readJournal(place, at - WRITE_LASTS_MS).findLast((entry) => entry.path === name);
    if (last?.kind === 'write' && last.after === contentMark(JSON.stringify(now))) return [];
    if (records[file] === undefined) fs.rmSync(file, { force: true });
    else writeRecord(file, records[file]);
    return name;
  });
}
