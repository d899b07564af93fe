// Reads and writes a host's files, and remembers what each was, so that undoing gives back the very same bytes.
import fs from 'node:fs';
import path from 'node:path';
import { Refusal, explain } from '../../core/refusal';
import { decode } from '../../store/board-files';
import { readRecord, writeWhole } from '../../store/files';
import { realPath } from '../../store/real-path';
import { MARK } from '../../hosts/launching';

/** Gateboard's part of one of a host's files. Both functions throw on text that they cannot read. */
export interface Setting {
  file: string;
  add(text: string): string;
  remove(text: string): string;
}

/** No text means no file. */
export interface Change {
  file: string;
  before?: string;
  after?: string;
}

/** By file. */
export type Originals = Record<string, Change>;

const BOM = '\ufeff';

export function readOriginals(folder: string): Originals {
  return readRecord(path.join(folder, 'originals')) ?? {};
}

/** A host's settings may hold tokens. */
export function writeOriginals(folder: string, originals: Originals): void {
  writeWhole(path.join(folder, 'originals'), JSON.stringify(originals), { mode: 0o600 });
}

function keepingBom(text: string, edit: (text: string) => string): string | undefined {
  const bom = text.startsWith(BOM) ? BOM : '';
  const edited = edit(text.slice(bom.length));
  return edited.trim() ? bom + edited : undefined;
}

function changeOf(file: string, edit: (text: string | undefined) => string | undefined): Change {
  try {
    const before = fs.existsSync(file) ? decode(fs.readFileSync(file)) : undefined;
    return { file, before, after: edit(before) };
  } catch (error) {
    const cause = explain(error).message.split('\n')[0]?.replace(/\.$/, '');
    throw new Refusal({ kind: 'unreadableSettings', file, said: cause });
  }
}

export function adding({ file, add }: Setting): Change {
  return changeOf(file, (text = '') => keepingBom(text, add));
}

export function removing({ file, remove }: Setting, original: Change | undefined): Change {
  return changeOf(file, (text) => {
    if (!text?.includes(MARK)) return text;
    const untouched = original?.after === text && !original.before?.includes(MARK);
    return untouched ? original.before : keepingBom(text, remove);
  });
}

/** Takes away the folders that a removed file leaves empty, up to `top`. */
export function removeEmptyFolders(file: string, top: string): void {
  for (let folder = path.dirname(file); folder.length > top.length; folder = path.dirname(folder)) {
    if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() || fs.readdirSync(folder).length) return;
    fs.rmdirSync(folder);
  }
}

/** Settings are often links, such as into a folder of dotfiles. */
export function applyChange({ file, after }: Change): void {
  if (after === undefined) fs.rmSync(file);
  else writeWhole(realPath(file), after, { mode: fs.statSync(file, { throwIfNoEntry: false })?.mode });
}
