// The boards of an editor's window that are not at or above its folders. A claim names no path, so the hook could not
// find them, and on the Copilot harness it inherits nothing from the extension.
import fs from 'node:fs';
import path from 'node:path';
import { writeWhole } from '../store/files';
import { isInside } from '../store/real-path';
import { editorHook } from './copilot-in-vscode';

/** Each line is a folder, a tab and a board, so that the launcher's shell can read it too. */
export const WINDOW_BOARDS = 'boards';

function entries(): string[][] {
  const file = path.join(editorHook.folder(), WINDOW_BOARDS);
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => line.split('\t'));
}

/** `cwd` is a real path, as all of these are. */
export function windowBoards(cwd: string): string[] {
  return entries().flatMap(([folder = '', board = []]) => (isInside(folder, cwd) ? board : []));
}

export function recordWindowBoards(folders: readonly string[], boards: readonly string[]): void {
  const before = entries();
  const own = folders.flatMap((folder) =>
    boards.flatMap((board) => (isInside(board, folder) ? [] : [[folder, board]])),
  );
  const after = [...before.filter(([folder = '']) => !folders.includes(folder) && fs.existsSync(folder)), ...own];
  if (after.join() === before.join()) return;
  const file = path.join(editorHook.folder(), WINDOW_BOARDS);
  if (after.length === 0) fs.rmSync(file, { force: true });
  else writeWhole(file, after.map((entry) => `${entry.join('\t')}\n`).join(''), { durable: false });
}
