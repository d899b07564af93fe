// A log cannot show that its own last lines were cut off. So this clone remembers each item's log as it stood at the
// last hold or decision that it wrote.
import fs from 'node:fs';
import path from 'node:path';
import { readRecord, writeRecord } from './files';
import { branchOf } from './place';
import type { Place } from './place';

interface Witness {
  branch: string;
  eventId: string;
  log: string;
}

function witnessFile(place: Place, item: string): string {
  return path.join(place.localDir, 'witness', `${item}.json`);
}

export function witness(place: Place, item: string, eventId: string, log: string): void {
  writeRecord(witnessFile(place, item), { branch: branchOf(place.root), eventId, log } satisfies Witness);
}

/** The remembered log, if the item's has lost part of it. Another branch has a history of its own. */
export function removedHistory(place: Place, item: string, has: (eventId: string) => boolean): string | undefined {
  const file = witnessFile(place, item);
  const seen = fs.existsSync(file) ? readRecord<Witness>(file) : undefined;
  return seen && !has(seen.eventId) && seen.branch === branchOf(place.root) ? seen.log : undefined;
}

export function forgetWitness(place: Place, item: string): void {
  fs.rmSync(witnessFile(place, item), { force: true });
}
