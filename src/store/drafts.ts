import type { Hold } from '../core/log/state';
import type { Draft } from '../core/views/item';
import { type Local, Records } from './local-state';

const drafts = new Records<Draft>('draft');

export function readDraft(place: Local, hold: Hold): Draft | undefined {
  return drafts.read(place, hold.id);
}

export function writeDraft(place: Local, hold: Hold, draft: Draft | undefined): void {
  if (draft) drafts.write(place, draft, hold.id);
  else drafts.remove(place, hold.id);
}
