import path from 'node:path';
import { LOG_FILE } from '../../core/item-files';
import { withLines } from '../../core/log/lines';
import { Refusal } from '../../core/refusal';
import { listOf } from '../../core/text';
import type { Board } from '../../store/board';
import { writeBoardFile } from '../../store/board-files';
import { itemFolder, requireItem } from '../../store/item';
import { requireWritable, writeDerivedFiles } from '../../store/item-writer';
import { withLock } from '../../store/lock';
import { removeStray } from '../../store/strays';
import { forgetWitness } from '../../store/witness';
import { applyChanges, reversed } from '../../workspace/restore';
import { changeBoard } from '../transaction';
import { workspaceOf } from '../work/record';
import { openStrays } from '../work/strays';

/** Puts back the lines that a log has lost, or accepts that they are gone. */
export function settleRemovedHistory(board: Board, id: string, restore: boolean): Promise<void> {
  return changeBoard(board, () => {
    const item = requireItem(board, id);
    requireWritable(item);
    if (!item.removedLog) return;
    if (!restore) return forgetWitness(board, item.id);
    const log = item.texts.log ?? '';
    const present = new Set(log.split(/\r?\n/));
    const lost = item.removedLog.split(/\r?\n/).filter((line) => line && !present.has(line));
    writeBoardFile(board, path.join(itemFolder(board, item.id), LOG_FILE), item.texts.log, withLines(log, lost));
    writeDerivedFiles(board, requireItem(board, item.id), true);
  });
}

/** It needs no readable config.yml, since that may be what the command changed. */
export function settleStray(board: Board, id: string, revert: boolean): Promise<void> {
  return withLock(board, async () => {
    const stray = (await openStrays(board)).find((open) => open.id === id);
    if (!stray) return;
    const moved = revert
      ? await applyChanges(workspaceOf(board, stray), reversed(stray.changes), { merge: 'clean' })
      : undefined;
    if (moved?.blocked.length) {
      const message = `${listOf(moved.blocked)} changed again since, so nothing was reverted.`;
      throw new Refusal('edited-since', message, 'Open the diff and undo it by hand, then accept what is left.');
    }
    removeStray(board, stray);
  });
}
