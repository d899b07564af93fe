// Which chat holds which run. The hook writes these when it sees a claim.
import path from 'node:path';
import { readRecord } from './files';
import type { Place } from './place';

/** Nothing, for a claim that no hook saw. */
export function chatOfRun(place: Place, run: string): string | undefined {
  return readRecord(path.join(place.localDir, 'runs', 'chats', `${run}.json`));
}
