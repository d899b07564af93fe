import path from 'node:path';
import { LOG_FILE } from '../../core/item-files';
import { withLines } from '../../core/log/lines';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { writeBoardFile } from '../../store/board-files';
import { folderToWrite, requireItem } from '../../store/item';
import { requireWritable, writeDerivedFiles } from '../../store/item-writer';
import { withChangesLock } from '../../store/lock';
import { forgetLog, rememberedLog } from '../../store/memory';
import { inWorktree } from '../../store/place';
import { isOnBoard, pathsOf, reversed } from '../../core/changes';
import { versionsOnDisk } from '../../git/capture';
import { mergeFiles } from '../../git/merge';
import { blockedFiles, writeFiles } from '../../git/write-files';
import { adoptEdits } from '../../runs/change/adopting';
import { openStrays, saveStray } from '../../runs/change/strays';
import { readWork } from '../../runs/change/work';
import { changeBoard } from '../../runs/transaction';
import type { Stray } from '../../store/strays';

/** Puts back the lines that a log has lost, or accepts that they are gone. */
export function settleRemovedHistory(board: Board, id: string, restore: boolean): Promise<void> {
  return changeBoard(board, async () => {
    const item = requireItem(board, id);
    requireWritable(item);
    if (!item.lostHistory) return;
    if (!restore) return forgetLog(board, item.id);
    const log = item.texts.log ?? '';
    const present = new Set(log.split(/\r?\n/));
    const lost = (await rememberedLog(board, item.id)).split(/\r?\n/).filter((line) => line && !present.has(line));
    writeBoardFile(board, path.join(folderToWrite(board, item.id), LOG_FILE), item.texts.log, withLines(log, lost));
    writeDerivedFiles(board, requireItem(board, item.id), true);
  });
}

async function revert(place: Board, { changes, permissions }: Stray): Promise<void> {
  const disk = await versionsOnDisk(place, pathsOf(changes));
  const undoing = reversed(changes).filter((file) => disk.has(file.path));
  const merged = await mergeFiles(
    place,
    undoing.map((file) => ({ ...file, onto: disk.get(file.path) ?? null })),
  );
  const files = [...merged].map(([file, after]) => ({ path: file, before: disk.get(file) ?? null, after }));
  const blocked = [...pathsOf(changes).filter((file) => !merged.has(file)), ...(await blockedFiles(place, files))];
  if (blocked.length) throw new Refusal({ kind: 'strayEditedSince', paths: blocked });
  await writeFiles(place, files, permissions);
}

/**
 * What is accepted joins its item's change, and what is `mine` just stays. This needs no readable config.yml, since that
 * may be what the command changed.
 */
export function settleStray(board: Board, id: string, choice: 'revert' | 'accept' | 'mine'): Promise<void> {
  return withChangesLock(board, async () => {
    const stray = (await openStrays(board)).find((open) => open.id === id);
    const place = stray && inWorktree(board, stray.worktree);
    if (!stray || !place) return;
    const work = stray.item === undefined ? undefined : readWork(board, stray.item);
    if (choice === 'revert') await revert(place, stray);
    const joining = stray.changes.filter((file) => !isOnBoard(file.path));
    if (choice === 'accept' && work && !work.landed) await adoptEdits(place, work, joining);
    await saveStray(board, { ...stray, changes: [] });
  });
}
