import { mirrorOf, removedHistory, versionOf } from '../../core/item';
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { refusalFor } from '../../core/problems';
import { Refusal } from '../../core/refusal';
import { findMove, type Status } from '../../core/states';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { recordDecisions, requireWritable } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { followLogs } from '../../runs/end';

/** The card that the person was looking at. */
export interface Seen {
  id: string;
  version: string;
}

/** A move that can still be taken back. */
export interface Undoable {
  id: string;
  decision: string;
  /** What item.md proposed until the move wrote over it. */
  proposed?: Status;
}

export function requireDecidable(board: Board, id: string): Item {
  const item = requireItem(board, id);
  requireWritable(item);
  if (item.lostHistory) throw refusalFor(removedHistory(), item.id);
  return item;
}

export function requireSeen(board: Board, { id, version }: Seen): Item {
  const item = requireDecidable(board, id);
  if (versionOf(item, board) === version) return item;
  throw new Refusal({ kind: 'changedSinceSeen', item: item.id });
}

/** Seals decisions, and ends the runs that they end. Needs the board's lock. */
export async function decide(board: Board, person: Person, item: Item, ...decisions: Decision[]): Promise<Undoable[]> {
  const { undoable } = (await recordDecisions(board, item, person, decisions)).history.state;
  await followLogs(board);
  return undoable ? [{ id: item.id, decision: undoable.decision, proposed: mirrorOf(item).proposal }] : [];
}

/** Work is finished without a report, or past a question, only after the person has been told so. */
export function requireReported({ id, history: { state } }: Item, to: Status): void {
  if (findMove(state.status, to, 'person')?.asks !== 'review' || (state.report && !state.holds.length)) return;
  throw new Refusal({ kind: 'unreported', item: id, held: state.holds.length > 0 });
}
