// Brings one record onto the board. It needs the board's lock.
import fs from 'node:fs';
import path from 'node:path';
import { lineEndOf, splitFrontMatter, withField } from '../core/documents/front-matter';
import { readItemFile, withoutMirrorConflict } from '../core/documents/item-file';
import type { ItemFile } from '../core/documents/item-file';
import { mirrorOf } from '../core/item';
import type { Item } from '../core/item';
import { ITEM_FILE } from '../core/item-files';
import { Refusal } from '../core/refusal';
import { findMove } from '../core/states';
import type { Status } from '../core/states';
import { addItem } from '../operations/new-item';
import type { Board } from '../store/board';
import { boardFolder, plainFile, writeBoardFile } from '../store/board-files';
import { loadItem } from '../store/item';
import { requireWritable, writeItemFile } from '../store/item-writer';
import { contentMark } from '../store/journal';
import { forgetLog } from '../store/memory';
import { ATTACHMENT_BYTES, BASELINE_FILE, baselineText, fileMark, readBaseline, textMark } from './baseline';
import type { Baseline } from './baseline';
import type { ImportedItem } from './item-content';
import type { SourceRecord } from './source';

export type Outcome = 'created' | 'updated' | 'unchanged';

/** Without the status and the rank, which change on the board and are no edit of the content. */
function itemMark({ title, priority, labels, dependsOn, body }: ImportedItem | ItemFile): string {
  return contentMark([JSON.stringify([title, priority, labels, dependsOn]), body.trim()].join('\n'));
}

function baselineOf(record: SourceRecord, wanted: ImportedItem, last?: Baseline): Baseline {
  const { created, title, status = last?.status ?? 'submitted', files = {} } = record;
  const marks: Baseline['marks'] = { ...last?.marks, [ITEM_FILE]: itemMark(wanted) };
  for (const [name, file] of Object.entries(files)) marks[name] = file.mark;
  const dependsOn = wanted.dependsOn.length ? wanted.dependsOn : undefined;
  return { imported: wanted.imported, created, title, text: textMark(record), status, dependsOn, marks };
}

function fileIn(board: Board, id: string, name: string): { file: string; bytes?: Buffer } {
  const folder = boardFolder(board, 'items', id, ...name.split('/').slice(0, -1));
  const base = path.posix.basename(name);
  const found = plainFile(folder, base, ATTACHMENT_BYTES);
  return { file: path.join(folder, base), bytes: found && fs.readFileSync(found.file) };
}

function markOnBoard(board: Board, item: Item, name: string): string | undefined {
  if (name === ITEM_FILE) return itemMark(item.file);
  const { bytes } = fileIn(board, item.id, name);
  return bytes && fileMark(bytes);
}

/** The status for item.md: the source's if that is new, and otherwise whatever the board has or proposes. */
function statusToWrite(item: Item, last: Status | undefined, wanted: Status): Status {
  const { status, runs, holds } = item.history.state;
  const shown = mirrorOf(item).proposal ?? status;
  if (status === 'planned' || status === 'in-progress' || runs.length || holds.length) {
    throw new Refusal({ kind: 'changedWhileInUse' });
  }
  if (last === wanted || shown === wanted) return shown;
  if (shown === last && (status === wanted || findMove(status, wanted, 'person'))) return wanted;
  throw new Refusal({ kind: 'movedOnBoth', inSource: wanted, onBoard: shown });
}

function rewriteItem(board: Board, item: Item, wanted: ImportedItem, status: Status): void {
  const { title, priority, labels, dependsOn, imported, body } = wanted;
  const type = wanted.type === 'bug' && item.file.type !== 'bug' ? { type: 'bug' } : {};
  let text = withoutMirrorConflict(item.texts.item ?? '');
  for (const [name, value] of Object.entries({ title, status, priority, labels, dependsOn, imported, ...type })) {
    text = withField(text, name, value?.length ? value : undefined);
  }
  text = text.slice(0, text.length - splitFrontMatter(text).body.length) + body.replaceAll('\n', lineEndOf(text));
  readItemFile(text, item.id);
  writeItemFile(board, item.id, ITEM_FILE, text);
}

function copyFiles(board: Board, id: string, { files = {} }: SourceRecord): void {
  for (const [name, source] of Object.entries(files)) {
    const { file, bytes } = fileIn(board, id, name);
    if (!bytes || fileMark(bytes) !== source.mark) writeBoardFile(board, file, bytes, source.read());
  }
}

/** The baseline is always written last. What an interrupted import left is then either the old or the wanted content. */
export function applyRecord(board: Board, id: string, record: SourceRecord, wanted: ImportedItem): Outcome {
  const last = readBaseline(board, id);
  const next = baselineOf(record, wanted, last);
  const item = loadItem(board, id);
  if (item) {
    const names = Object.keys(next.marks);
    if (last?.status === next.status && names.every((name) => last.marks[name] === next.marks[name]))
      return 'unchanged';
    requireWritable(item);
    if (names.some((name) => ![last?.marks[name], next.marks[name]].includes(markOnBoard(board, item, name)))) {
      throw new Refusal({ kind: 'changedOnBoth' });
    }
    rewriteItem(board, item, wanted, statusToWrite(item, last?.status ?? next.status, next.status));
  } else {
    // An earlier import gave this id to a folder that has been deleted since. The new item has lost no history.
    forgetLog(board, id);
    const documents = { [BASELINE_FILE]: baselineText(baselineOf({ ...record, files: {} }, wanted)) };
    addItem(board, { kind: 'agent', name: 'Import' }, { ...wanted, documents }, id);
  }
  copyFiles(board, id, record);
  writeItemFile(board, id, BASELINE_FILE, baselineText(next));
  return item ? 'updated' : 'created';
}
