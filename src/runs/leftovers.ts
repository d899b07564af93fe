// Mends what a kill between two writes leaves in an item's folder. The log is whole at any point, but not what is beside it.
import fs from 'node:fs';
import path from 'node:path';
import type { Board } from '../store/board';
import { itemFolder, loadItem } from '../store/item';
import { derive, writeDerivedFiles } from '../store/item-writer';
import { isAlive } from '../store/lock';
import { orNothing } from '../core/or-nothing';

/** Needs the board's lock. */
export function removeHalfWritten(board: Board, id: string): void {
  const folder = orNothing(() => itemFolder(board, id));
  if (!folder) return;
  for (const name of orNothing(() => fs.readdirSync(folder)) ?? []) {
    const writer = /^\.(\d+)-\w+\.tmp$/.exec(name)?.[1];
    if (writer && !isAlive(Number(writer))) derive(board, () => fs.rmSync(path.join(folder, name), { force: true }));
  }
}

/** Also brings the files that follow from the log up to date. Needs the board's lock. */
export function mendFolder(board: Board, id: string): void {
  removeHalfWritten(board, id);
  const item = loadItem(board, id);
  if (item && !item.unreadable && !item.lostHistory) writeDerivedFiles(board, item, false);
}
