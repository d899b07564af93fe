import fs from 'node:fs';
import path from 'node:path';
import type { FileChange } from '../core/changes';
import { recordsIn, writeRecord } from './files';
import type { Place } from './place';

/** What one command of an agent changed beyond its rights. */
export interface Stray {
  id: string;
  at: string;
  /** The item whose run the chat held, if any. */
  item?: string;
  /** The root that the paths are relative to. */
  tree: string;
  command: string;
  changes: FileChange[];
}

export function readStrays(place: Place): Stray[] {
  return recordsIn<Stray>(path.join(place.localDir, 'strays')).sort((a, b) => a.at.localeCompare(b.at));
}

export function saveStray(place: Place, stray: Stray): void {
  writeRecord(path.join(place.localDir, 'strays', `${stray.id}.json`), stray);
}

export function removeStray(place: Place, { id }: Stray): void {
  fs.rmSync(path.join(place.localDir, 'strays', `${id}.json`), { force: true });
}
