// Keeps the guard's records and the snapshots from growing without end. Needs the board's lock.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { runningJob } from '../../operations/testing/job';
import { chatFile, chatOfRun } from '../../store/chats';
import { modifiedMs, namesIn, writeRecord } from '../../store/files';
import { leasesIn } from '../../store/leases';
import type { Place } from '../../store/place';

const DAY_MS = 24 * 60 * 60_000;
const DAYS_KEPT = {
  baselines: 2,
  claims: 2,
  commands: 2,
  starts: 2,
  verdicts: 1,
  parents: 7,
  standings: 2,
  notices: 7,
  owners: 2,
  chats: 90,
};

function filesIn(...parts: string[]): string[] {
  return namesIn(path.join(...parts)).map((name) => path.join(...parts, name));
}

function olderThan(days: number, file: string): boolean {
  return modifiedMs(file) < Date.now() - days * DAY_MS;
}

function pruneChats(place: Place): void {
  const live = leasesIn(place, 'live').flatMap(({ run }) => [
    chatFile(place, 'owners', run),
    chatFile(place, 'chats', chatOfRun(place, run) ?? ''),
  ]);
  for (const [kind, days] of Object.entries(DAYS_KEPT)) {
    const old = filesIn(place.localDir, 'guard', kind).filter((file) => olderThan(days, file) && !live.includes(file));
    for (const file of old) fs.rmSync(file, { force: true });
  }
}

/** Lists and contents are named by their hashes, so whatever is not named by a record, or by such a list, is unused. */
function pruneSnapshots({ localDir }: Place): void {
  const folder = path.join(localDir, 'snapshots');
  const stores = filesIn(folder).filter((file) => path.basename(file).startsWith('objects-'));
  const lists = filesIn(folder).filter((file) => file.endsWith('.json.gz'));
  const nameOf = (list: string): string => path.basename(list, '.json.gz');
  const used = new Set(lists.filter((list) => !olderThan(1, list)).map(nameOf));
  const note = (text: Buffer): void =>
    text
      .toString()
      .match(/\b[0-9a-f]{32,64}\b/g)
      ?.forEach((name) => used.add(name));
  const caches = stores.flatMap((store) => filesIn(store, 'info'));
  const records = [...filesIn(localDir, 'work'), ...filesIn(localDir, 'guard', 'baselines'), ...caches];
  for (const file of records) note(fs.readFileSync(file));
  const unused = new Map(lists.map((list) => [nameOf(list), list]));
  for (const name of used) {
    const list = unused.get(name);
    if (list) note(gunzipSync(fs.readFileSync(list)));
    unused.delete(name);
  }
  const objects = stores
    .flatMap((store) => filesIn(store).filter((fan) => path.basename(fan).length === 2))
    .flatMap((fan) =>
      namesIn(fan).flatMap((name) => (used.has(path.basename(fan) + name) ? [] : path.join(fan, name))),
    );
  for (const file of [...unused.values(), ...objects]) if (olderThan(1, file)) fs.rmSync(file, { force: true });
}

export function pruneDaily(place: Place): void {
  const mark = path.join(place.localDir, 'guard', 'pruned.json');
  // A test job holds a snapshot that no record names yet.
  if (!olderThan(1, mark) || runningJob(place)) return;
  writeRecord(mark, Date.now());
  pruneChats(place);
  pruneSnapshots(place);
}
