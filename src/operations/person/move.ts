import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { Refusal } from '../../core/refusal';
import { findMove, whyNotMove } from '../../core/states';
import type { Gesture, Status } from '../../core/states';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import type { Person } from '../../store/seals';
import { changeBoard } from '../transaction';
import { decide, requireSeen } from './decide';
import type { Seen, Undoable } from './decide';

export interface MoveRequest {
  cards: readonly Seen[];
  to: Status;
  gesture: Gesture;
  note?: string;
  /** The person has been told that there is no report, or an open question. */
  anyway?: boolean;
}

/** Work is finished without a report, or past a question, only after the person has been told so. */
export function requireReported({ id, history: { state } }: Item, to: Status): void {
  if (findMove(state.status, to, 'person')?.asks !== 'review' || (state.report && !state.holds.length)) return;
  const message = state.holds.length ? `${id} has an open question.` : `${id} has no report.`;
  throw new Refusal(
    'unreported',
    message,
    'If it is done all the same, move it to Done and choose "Confirm done anyway".',
  );
}

function moveOf(item: Item, { to, gesture, note, anyway }: MoveRequest): Decision {
  const { state } = item.history;
  const why = whyNotMove(state.status, to, gesture);
  if (why) throw new Refusal('illegal-move', why, "The card's menu lists its moves.");
  const asks = findMove(state.status, to, 'person')?.asks;
  if (asks === 'approval')
    throw new Refusal('needs-approval', 'Planning an item approves its contract.', 'Open its approval sheet.');
  if (asks === 'reason' && !note?.trim())
    throw new Refusal('no-reason', 'This move needs a reason.', 'Say why in a few words.');
  if (!anyway) requireReported(item, to);
  const decision: Decision = { type: 'moved', data: { to, note: note?.trim() || undefined } };
  const refusal = whyNot(state, decision);
  if (refusal) throw refusal;
  return decision;
}

/** Moves every card, or none if one of them may not. */
export function move(board: Board, person: Person, request: MoveRequest): Promise<Undoable[]> {
  return changeBoard(board, async () => {
    const moves = request.cards
      .map((seen) => requireSeen(board, seen))
      .map((item) => ({ item, decision: moveOf(item, request) }));
    const made: Undoable[] = [];
    for (const { item, decision } of moves) made.push(...(await decide(board, person, item, decision)));
    return made;
  });
}

export function undo(board: Board, person: Person, moves: readonly Undoable[]): Promise<void> {
  return changeBoard(board, async () => {
    for (const { id, decision } of moves)
      await decide(board, person, requireItem(board, id), { type: 'undone', data: { decision } });
  });
}

/** Chooses between two clones' decisions. */
export async function settle(board: Board, person: Person, seen: Seen, keep: string): Promise<void> {
  await changeBoard(board, () => decide(board, person, requireSeen(board, seen), { type: 'settled', data: { keep } }));
}
