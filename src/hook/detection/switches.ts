// The guard pause and the list of trusted keys are outside the tree, and only the extension may write them.
import path from 'node:path';
import type { Baseline } from '../../store/baselines';
import { guardPause } from '../../store/guard-pause';
import { contentMark, readJournal } from '../../store/journal';
import type { Records } from '../../store/local-state';
import { trustList } from '../../store/people';
import type { Place } from '../../store/place';

/** The extension writes them without a lock, just after it has written the journal. */
const WRITE_LASTS_MS = 2000;

function switchesOf(place: Place): [name: string, records: Records<unknown>][] {
  return [guardPause, trustList].map((records) => [path.basename(records.file(place)), records]);
}

export function readSwitches(place: Place): Baseline['switches'] {
  return Object.fromEntries(switchesOf(place).map(([name, records]) => [name, records.read(place)]));
}

/** Puts back those that something else has written, and gives their names. */
export function restoreSwitches(place: Place, { switches, at }: Baseline): string[] {
  return switchesOf(place).flatMap(([name, records]) => {
    const now = JSON.stringify(records.read(place));
    if (now === JSON.stringify(switches[name])) return [];
    const last = readJournal(place, at - WRITE_LASTS_MS).findLast((entry) => entry.path === name);
    if (last?.kind === 'write' && last.after === contentMark(now)) return [];
    if (switches[name] === undefined) records.remove(place);
    else records.write(place, switches[name]);
    return name;
  });
}
