// A reorder that can be taken back. It is a field of item.md, so the log knows nothing of it.
import type { Card } from '../../core/card';
import { Refusal } from '../../core/refusal';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { setFields } from '../../store/item-writer';
import { rankItem } from './edit';

/** An item's `rank` field before and after. One that nobody had ranked has none. */
export interface Reorder {
  id: string;
  was?: string;
  became?: string;
}

export async function reorder(board: Board, lane: readonly Card[], id: string, before?: string): Promise<Reorder> {
  const was = requireItem(board, id).file.rank;
  await rankItem(board, lane, id, before);
  return { id, was, became: requireItem(board, id).file.rank };
}

export function undoReorder(board: Board, { id, was, became }: Reorder): Promise<void> {
  return changeBoard(board, () => {
    const item = requireItem(board, id);
    if (item.file.rank !== became) throw new Refusal({ kind: 'tooLateToUndo' });
    setFields(board, item, { rank: was });
  });
}
