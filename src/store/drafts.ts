import fs from 'node:fs';
import path from 'node:path';
import type { Hold } from '../core/log/state';
import type { Draft } from '../core/views';
import { readRecord, writeRecord } from './files';
import type { Place } from './place';

function draftFile(place: Place, hold: Hold): string {
  return path.join(place.localDir, 'drafts', `${hold.id}.json`);
}

export function readDraft(place: Place, hold: Hold): Draft | undefined {
  return readRecord(draftFile(place, hold));
}

export function writeDraft(place: Place, hold: Hold, draft: Draft | undefined): void {
  if (draft) writeRecord(draftFile(place, hold), draft);
  else fs.rmSync(draftFile(place, hold), { force: true });
}
