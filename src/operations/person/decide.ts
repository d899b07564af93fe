import { REMOVED_HISTORY, versionOf } from '../../core/item';
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { refusalFor } from '../../core/problems';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { recordDecisions, requireWritable } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { reconcileRuns } from '../runs/ending';

/** The card that the person was looking at. */
export interface Seen {
  id: string;
  version: string;
}

/** A move that can still be taken back. */
export interface Undoable {
  id: string;
  decision: string;
}

export function requireSeen(board: Board, { id, version }: Seen): Item {
  const item = requireItem(board, id);
  requireWritable(item);
  if (item.removedLog) throw refusalFor(REMOVED_HISTORY, item.id);
  if (versionOf(item, board) === version) return item;
  throw new Refusal('changed', `${item.id} has changed since you looked at it.`, 'Look at it again, then decide.');
}

/** Seals decisions, and ends the runs that they end. Needs the board's lock. */
export async function decide(board: Board, person: Person, item: Item, ...decisions: Decision[]): Promise<Undoable[]> {
  const { undoable } = recordDecisions(board, item, person, decisions).history.state;
  await reconcileRuns(board);
  return undoable ? [{ id: item.id, decision: undoable.decision }] : [];
}
