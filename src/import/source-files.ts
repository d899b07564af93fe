// The only way into a source. It reads, and follows no link.
import fs from 'node:fs';
import path from 'node:path';
import { t } from '../core/language';
import { LIMITS } from '../core/limits';
import { compareText } from '../core/lists';
import { Refusal } from '../core/refusal';
import { decode } from '../store/board-files';
import { attempt } from './source';
import type { Remark } from './source';

/** What is at `relative` (with slashes) below `root`, if anything. */
export function entryAt(root: string, relative: string): fs.Stats | undefined {
  let at = root;
  let found = fs.lstatSync(at, { throwIfNoEntry: false });
  for (const part of relative.split('/').filter(Boolean)) {
    if (!found?.isDirectory()) return undefined;
    at = path.join(at, part);
    found = fs.lstatSync(at, { throwIfNoEntry: false });
  }
  return found;
}

export function readSourceBytes(root: string, relative: string, limit: number): Buffer {
  const found = entryAt(root, relative);
  if (!found) throw new Refusal({ kind: 'sourceFileMissing' });
  if (!found.isFile()) throw new Refusal({ kind: 'sourceNotPlain' });
  if (found.size > limit) throw new Refusal({ kind: 'fileTooLarge', limit });
  return fs.readFileSync(path.join(root, relative));
}

export function readSourceText(root: string, relative: string): string {
  const text = decode(readSourceBytes(root, relative, LIMITS.documentBytes));
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** Every plain file below `root`, sorted, without hidden ones. Links and unreadable folders go to `notes`. */
export function filesBelow(root: string, notes: Remark[], folder = ''): string[] {
  let entries: fs.Dirent[] = [];
  attempt(notes, folder || '.', () => (entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true })));
  return entries
    .filter(({ name }) => !name.startsWith('.'))
    .sort((one, other) => compareText(one.name, other.name))
    .flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(root, notes, name);
      if (entry.isFile()) return [name];
      notes.push({ name, reason: t('Left out: it is not a plain file, and links are never followed.') });
      return [];
    });
}
