// Pasted images: in the clone until their description is saved, and then in the item's folder.
import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash';
import type { Item } from '../core/item';
import { LIMITS } from '../core/limits';
import { imageExtension, pastedIn } from '../core/pasted-images';
import { Refusal } from '../core/refusal';
import type { Board } from './board';
import { plainFile, writeBoardFile } from './board-files';
import { writeWhole } from './files';
import { folderToWrite, itemFolder } from './item';
import { type Local, localPath } from './local-state';

/** Gives the name by which a description links to it. Nothing is in the project's files until that is saved. */
export function keepPasted(place: Local, bytes: Buffer): string {
  if (bytes.length > LIMITS.imageBytes) throw new Refusal({ kind: 'imageTooLarge', limit: LIMITS.imageBytes });
  const extension = imageExtension(bytes);
  if (!extension) throw new Refusal({ kind: 'notAnImage' });
  const name = `image-${sha256(bytes).slice(0, 12)}.${extension}`;
  writeWhole(localPath(place, 'pasted', name), bytes);
  return name;
}

function readImage(folder: string, name: string): Buffer | undefined {
  const found = plainFile(folder, name, LIMITS.itemImageBytes);
  return found && fs.readFileSync(found.file);
}

export function readPasted(place: Local, name: string): Buffer | undefined {
  return readImage(localPath(place, 'pasted'), name);
}

export function readItemImage(board: Board, id: string, name: string): Buffer | undefined {
  return readImage(itemFolder(board, id), name);
}

/** Where the pasted images of its description are. */
export function imageFiles(board: Board, { id, file }: Item): string[] {
  return pastedIn(file.body).map((name) => path.join(itemFolder(board, id), name));
}

/** Needs the board's lock. */
export function addItemImage(board: Board, id: string, name: string, bytes: Buffer): void {
  writeBoardFile(board, path.join(folderToWrite(board, id), name), undefined, bytes);
}

/** It goes back among the pasted ones, so that writing its link again brings it back. Needs the board's lock. */
export function removeItemImage(board: Board, id: string, name: string): void {
  const bytes = readItemImage(board, id, name);
  if (!bytes) return;
  const file = path.join(folderToWrite(board, id), name);
  writeWhole(localPath(board, 'pasted', name), bytes);
  writeBoardFile(board, file, bytes, undefined);
}
