// What the person has typed about an item and not yet saved.
import fs from 'node:fs';
import { pastedIn } from '../core/pasted-images';
import type { Writing } from '../core/writing';
import { type Local, localPath, Records } from './local-state';

const drafts = new Records<Writing>('writing');

/** `of` is an item's id, or the type of a new item. */
export function readWriting(place: Local, of: string): Writing | undefined {
  return drafts.read(place, of);
}

export function keepWriting(place: Local, of: string, writing: Writing | undefined): void {
  if (writing) drafts.write(place, writing, of);
  else drafts.remove(place, of);
}

/** Once a draft is saved. The images that no other draft links to go with it. */
export function forgetWriting(place: Local, of: string, images: readonly string[]): void {
  drafts.remove(place, of);
  const needed = drafts.all(place).flatMap(({ description }) => pastedIn(description));
  for (const name of images) if (!needed.includes(name)) fs.rmSync(localPath(place, 'pasted', name), { force: true });
}
