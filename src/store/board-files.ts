// The only way in and out of `.gateboard/`. No link is followed, so a repository cannot lead a read or write elsewhere.
import fs from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../core/limits';
import { Refusal } from '../core/refusal';
import { writeWhole } from './files';
import { journalWrite } from './journal';
import { BOARD_FOLDER } from './place';
import type { Place } from './place';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** `parts` lead from `.gateboard/` to a folder, which need not exist. */
export function boardFolder(place: Place, ...parts: string[]): string {
  let folder = place.root;
  for (const part of [BOARD_FOLDER, ...parts]) {
    folder = path.join(folder, part);
    if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new Refusal({ kind: 'notPlainFolder', name: part });
  }
  return folder;
}

/** What `lstat` has just said of a folder's files, by name. */
export type Stats = Map<string, fs.Stats | undefined>;

/** Nothing where there is no such file. Only the file itself is checked, so `folder` must be known to be no link. */
export function plainFile(
  folder: string,
  name: string,
  limit: number,
  stats?: Stats,
): { file: string; modifiedMs: number } | undefined {
  const file = folder + path.sep + name;
  const found = stats ? stats.get(name) : fs.lstatSync(file, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (!found.isFile()) throw new Refusal({ kind: 'notPlainFile' });
  if (found.size > limit) throw new Refusal({ kind: 'fileTooLarge', limit });
  return { file, modifiedMs: found.mtimeMs };
}

export function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal({ kind: 'notUtf8' });
  }
}

/** Node reads text much faster than bytes, and marks what is not UTF-8 with U+FFFD. */
export function readText(file: string): string {
  const text = fs.readFileSync(file, 'utf8');
  return text.includes('\ufffd') ? decode(fs.readFileSync(file)) : text;
}

export function readDocument(folder: string, name: string, stats?: Stats): string | undefined {
  const found = plainFile(folder, name, LIMITS.documentBytes, stats);
  return found && readText(found.file);
}

export function boardPath(place: Place, file: string): string {
  return path.relative(place.root, file).split(path.sep).join('/');
}

type Content = string | Buffer | undefined;

/** `before` is what the caller read there. With no `after`, the file is removed. Needs the board's lock. */
export function writeBoardFile(place: Place, file: string, before: Content, after: Content): void {
  if (before === after) return;
  journalWrite(place, boardPath(place, file), before?.toString(), after?.toString());
  if (after === undefined) fs.rmSync(file);
  else writeWhole(file, after);
}

export function checkDocument(name: string, text: string): string {
  if (Buffer.byteLength(text) > LIMITS.documentBytes)
    throw new Refusal({ kind: 'namedFileTooLarge', name, limit: LIMITS.documentBytes });
  return text;
}

const GIT_FILES = {
  '.gitattributes': 'log.jsonl merge=union eol=lf\ndecisions.md merge=union\nprogress.md merge=union\n',
  '.gitignore': '/results/\n.*.tmp\n',
};

export function ensureGitFiles(place: Place): void {
  for (const [name, text] of Object.entries(GIT_FILES)) {
    const file = path.join(boardFolder(place), name);
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) writeBoardFile(place, file, undefined, text);
  }
}
