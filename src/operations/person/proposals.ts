import { isSendBack } from '../../core/comments';
import { mirrorOf } from '../../core/item';
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import { findMove, whyNotMove } from '../../core/states';
import type { Status } from '../../core/states';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { setFields, writeDerivedFiles } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { changeBoard } from '../../runs/transaction';
import { requireNoUnsent } from '../../store/unsent';
import { decide, requireSeen } from './decide';
import type { Seen, Undoable } from './decide';
import { changeBoardDropping } from './drops';

/** Why a proposal takes more than a click. */
export function whyNotConfirm(from: Status, to: Status): Refusal | undefined {
  const asks = findMove(from, to, 'person')?.asks;
  if (to === 'planned' && (asks === 'approval' || from === 'submitted')) return new Refusal({ kind: 'needsApproval' });
  if (asks === 'review') return new Refusal({ kind: 'needsReview' });
  return whyNotMove(from, to, 'menu') ? new Refusal({ kind: 'illegalProposal', from, to }) : undefined;
}

function confirm(board: Board, person: Person, item: Item, to: Status): Promise<Undoable[]> {
  const refusal = whyNotConfirm(item.history.state.status, to);
  if (refusal) throw refusal;
  if (isSendBack(item.history.state.status, to)) requireNoUnsent(board, item);
  const note =
    findMove(item.history.state.status, to, 'person')?.asks === 'reason' ? 'As item.md proposed.' : undefined;
  return decide(board, person, item, { type: 'moved', data: { to, note } });
}

export function settleProposal(board: Board, person: Person, seen: Seen, confirmed: boolean): Promise<Undoable[]> {
  const settle = async (): Promise<Undoable[]> => {
    const item = requireSeen(board, seen);
    const { proposal } = mirrorOf(item);
    if (proposal && confirmed) return confirm(board, person, item, proposal);
    if (proposal) setFields(board, item, { status: item.history.state.status });
    return [];
  };
  const drops = confirmed && loadItem(board, seen.id)?.file.status === 'dropped';
  return drops ? changeBoardDropping(board, [seen.id], settle) : changeBoard(board, settle);
}

/** Mends what a crash or a merge left in item.md. It decides nothing. */
export function repairMirror(board: Board, id: string): Promise<void> {
  return changeBoard(board, () => {
    const item = loadItem(board, id);
    if (item && mirrorOf(item).stale) writeDerivedFiles(board, item, false);
  });
}
