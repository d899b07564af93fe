import { progressNotes } from '../core/documents/progress';
import type { Item } from '../core/item';
import type { Board } from '../store/board';
import { contentMark } from '../store/journal';
import { readProgress } from './progress';

export const DOCUMENTS = ['plan', 'test-cases', 'progress'] as const;
export type DocumentName = (typeof DOCUMENTS)[number];

/** Kept in the lease whenever the agent is given the documents, so that it cannot write over what it has not read. */
export function documentMarks(board: Board, item: Item): Record<DocumentName, string> {
  return {
    plan: contentMark(item.texts.plan),
    'test-cases': contentMark(item.texts.testCases),
    progress: contentMark(progressNotes(readProgress(board, item.id))),
  };
}
