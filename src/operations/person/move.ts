import { isSendBack } from '../../core/comments';
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { Refusal } from '../../core/refusal';
import { findMove, whyNotMove } from '../../core/states';
import type { Gesture, Status } from '../../core/states';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { restoreProposal, sealDecisions } from '../../store/item-writer';
import { personsCheckout } from '../../store/place';
import type { Person } from '../../store/seals';
import { putIn } from '../../runs/change/moving';
import { workOf } from '../../runs/change/renamed';
import { changeBoard, changeWork } from '../../runs/transaction';
import { confirmDone } from './done';
import { decide, requireDecidable, requireReported, requireSeen } from './decide';
import type { Seen, Undoable } from './decide';
import { changeBoardDropping } from './drops';
import { sendBack } from './send-back';

export interface MoveRequest {
  cards: readonly Seen[];
  to: Status;
  gesture: Gesture;
  note?: string;
  /** The person has been told that there is no report, or an open question. */
  anyway?: boolean;
}

function moveOf(item: Item, { to, gesture, note, anyway }: MoveRequest): Decision {
  const { state } = item.history;
  if (whyNotMove(state.status, to, gesture))
    throw new Refusal({ kind: 'illegalMove', from: state.status, to, gesture });
  const asks = findMove(state.status, to, 'person')?.asks;
  if (asks === 'approval') throw new Refusal({ kind: 'needsApproval' });
  if (asks === 'reason' && !note?.trim()) throw new Refusal({ kind: 'noReason' });
  if (!anyway) requireReported(item, to);
  const decision: Decision = { type: 'moved', data: { to, note: note?.trim() || undefined } };
  const refusal = whyNot(state, decision);
  if (refusal) throw refusal;
  return decision;
}

/** Moves every card, or none if one of them may not. A move past the review lands its change, and cannot be undone. */
export async function move(board: Board, person: Person, request: MoveRequest): Promise<Undoable[]> {
  const { cards, to, anyway } = request;
  const [first] =
    to === 'done' ? cards.filter((seen) => requireItem(board, seen.id).history.state.status === 'in-progress') : [];
  if (first) {
    if (cards.length > 1) throw new Refusal({ kind: 'oneReviewAtATime' });
    await confirmDone(board, person, { ...first, anyway: anyway ? ['unreported'] : [] });
    return [];
  }
  if (cards.every(({ id }) => isSendBack(requireItem(board, id).history.state.status, to)))
    return sendBack(board, person, { cards: cards.map((card) => ({ ...card, comments: [] })), note: request.note });
  const decideAll = async (): Promise<Undoable[]> => {
    const moves = cards
      .map((seen) => requireSeen(board, seen))
      .map((item) => ({ item, decision: moveOf(item, request) }));
    const made: Undoable[] = [];
    for (const { item, decision } of moves) made.push(...(await decide(board, person, item, decision)));
    return made;
  };
  const ids = cards.map(({ id }) => id);
  return to === 'dropped' ? changeBoardDropping(board, ids, decideAll) : changeBoard(board, decideAll);
}

/** Takes back every move, or none. A proposal comes back, and so does a change that a drop took out of the checkout. */
export async function undo(board: Board, person: Person, moves: readonly Undoable[]): Promise<void> {
  const dropped = await changeBoard(board, async () => {
    const steps = moves.map(({ id, decision, proposed }) => {
      const item = requireDecidable(board, id);
      const undone: Decision = { type: 'undone', data: { decision } };
      // Sealing refuses whatever recording would, and writes to no item.
      sealDecisions(board, item, person, [undone]);
      return { item, undone, proposed };
    });
    for (const { item, undone, proposed } of steps) {
      await decide(board, person, item, undone);
      if (proposed) restoreProposal(board, requireItem(board, item.id), proposed);
    }
    return steps.flatMap(({ item }) => (item.history.state.status === 'dropped' ? item : []));
  });
  for (const item of dropped) {
    await changeWork(board, async () => {
      const work = await workOf(board, item);
      if (work.droppedFrom === personsCheckout(board).worktree)
        await putIn(personsCheckout(board), { ...work, droppedFrom: undefined });
    });
  }
}

/** Chooses between two clones' decisions. */
export async function settle(board: Board, person: Person, seen: Seen, keep: string): Promise<void> {
  await changeBoard(board, () => decide(board, person, requireSeen(board, seen), { type: 'settled', data: { keep } }));
}
