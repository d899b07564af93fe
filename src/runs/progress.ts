import { stepsOf } from '../core/documents/plan';
import { progressNotes, progressText } from '../core/documents/progress';
import type { Item } from '../core/item';
import { PROGRESS_FILE } from '../core/item-files';
import { problemIn, refusalFor } from '../core/problems';
import { explain } from '../core/refusal';
import { reworded } from '../core/reworded';
import type { Board } from '../store/board';
import { readDocument } from '../store/board-files';
import { itemFolder } from '../store/item';
import { requireWritable, writeItemFile } from '../store/item-writer';
import { readWork } from './change/work';

export function readProgress(board: Board, id: string): string | undefined {
  try {
    return readDocument(itemFolder(board, id), PROGRESS_FILE);
  } catch (error) {
    throw refusalFor(problemIn(PROGRESS_FILE, error), id);
  }
}

/** For showing: a file that cannot be read gives its cause. */
export function progressOrProblem(board: Board, id: string): string | undefined {
  try {
    return readProgress(board, id);
  } catch (error) {
    return reworded(explain(error)).message;
  }
}

/** Rewrites the board's part of progress.md. The notes above it stay, unless new ones are given. */
export function writeProgress(board: Board, item: Item, notes = progressNotes(readProgress(board, item.id))): void {
  requireWritable(item);
  const { state } = item.history;
  const files = state.report?.files ?? readWork(board, item.id).paths;
  writeItemFile(board, item.id, PROGRESS_FILE, progressText(notes, state, stepsOf(item.plan.body), files));
}
