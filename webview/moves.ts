// Every gesture that moves a card comes through here. What is allowed is for the state table to say.
import { isRanked } from '../src/core/card';
import type { Card } from '../src/core/card';
import { t } from '../src/core/language';
import type { BoardHeader, Picked } from '../src/core/protocol';
import { STATUSES, findMove, personMoves, statusLabel, whyNotMove } from '../src/core/states';
import type { Gesture, Move, Status } from '../src/core/states';
import { MOST_TOGETHER } from '../src/core/views/together';
import { act, announce, openItem, openScreen, refusalText, refuse, seen, tell } from './actions';
import { follow } from './board/focus';
import { dropSelection, isSelected } from './board/selection';
import { goOn } from './deciding/morning';
import { send, settled } from './host';
import { state, update } from './state';
import type { PendingMove } from './state';

export function nameOf(cards: Picked[]): string {
  return cards.length === 1 ? cards[0]!.id : t('{0} cards', cards.length);
}

export function opensSheet(move: Move | undefined): move is Move & { asks: 'approval' | 'review' } {
  return move?.asks === 'approval' || move?.asks === 'review';
}

export function whyNot(cards: Picked[], to: Status, gesture: Gesture): string | undefined {
  if (state.header?.readOnly) return state.header.readOnly;
  for (const card of cards) {
    if (card.readOnly) return t('A file of {0} cannot be read. Mend it first.', card.id);
    const reason = whyNotMove(card.status, to, gesture);
    if (reason) return reason;
  }
  const asked = new Set(cards.map((card) => findMove(card.status, to, 'person')?.asks));
  if (asked.has('review') && asked.size > 1) return t('Some of them need a review. Move those by themselves.');
  if (asked.has('approval') && asked.size > 1) return t('Some of them need an approval. Move those by themselves.');
  if (asked.has('approval') && cards.length > MOST_TOGETHER)
    return t('At most {0} can be approved together.', MOST_TOGETHER);
  return undefined;
}

/** The moves that all of these cards can make. */
export function movesFor(cards: Picked[]): Move[] {
  return personMoves(cards[0]!.status).filter((move) => !whyNot(cards, move.to, 'menu'));
}

/** The selection if the card is in it, or else the card. */
export function withSelection(card: Card): Picked[] {
  return isSelected(card.id) ? state.selection : [card];
}

export function moved(cards: Picked[], to: Status): void {
  const latest = state.header?.undo;
  dropSelection();
  follow(cards[0]!.id, to);
  tell(
    t('Moved {0} to {1}.', nameOf(cards), statusLabel(to)),
    cards.some(({ id }) => id === latest?.item) ? latest : undefined,
  );
}

/** Resolves with the reason, if the host refuses. */
export async function sendMove(
  { cards, to, gesture }: PendingMove,
  extras: { note?: string; anyway?: boolean } = {},
): Promise<string | undefined> {
  const refusal = await send({ type: 'move', cards: cards.map(seen), to, gesture, ...extras });
  if (refusal) return refusalText(refusal);
  moved(cards, to);
  if (cards.length === 1) goOn(cards[0]!.id);
  return undefined;
}

/** Moves the selection, or only `card` if it is not in it, once the person's own edits have reached the page. */
export async function moveSelection(to: Status, gesture: Gesture, card?: Card): Promise<void> {
  await settled();
  const cards = card ? withSelection(state.cards.get(card.id) ?? card) : state.selection;
  const coming = cards.filter(({ status }) => status !== to);
  if (cards.length) await startMove(coming.length ? coming : cards, to, gesture);
}

export async function startMove(cards: Picked[], to: Status, gesture: Gesture): Promise<void> {
  const reason = whyNot(cards, to, gesture);
  if (reason) return refuse(t('{0} cannot go to {1}. {2}', nameOf(cards), statusLabel(to), reason));
  const moves = cards.map((card) => findMove(card.status, to, 'person'));
  if (opensSheet(moves[0]) && cards.length > 1) {
    const kind = moves[0].asks === 'approval' ? 'approve-together' : 'confirm-together';
    return openScreen({ kind, ids: cards.map(({ id }) => id) });
  }
  if (opensSheet(moves[0])) return openItem(cards[0]!.id, moves[0].asks);
  if (moves.some((move) => move?.asks)) return update({ pendingMove: { cards, to, gesture } });
  const refusal = await sendMove({ cards, to, gesture });
  if (refusal) refuse(refusal);
}

/** Where a key takes a card: as a drag would, or else to the next lane, which then says why not. */
export function stepTarget(from: Status, step: 1 | -1): Status | undefined {
  const at = STATUSES.indexOf(from);
  const move = personMoves(from).find(({ to, menuOnly }) => !menuOnly && Math.sign(STATUSES.indexOf(to) - at) === step);
  return move?.to ?? STATUSES[at + step];
}

/** Puts a card in the gap above row `slot` of its lane. */
export async function rank(card: Picked, slot: number): Promise<void> {
  if (!isRanked(card.status)) return announce(t('{0} always shows the latest first.', statusLabel(card.status)));
  const { ids, start, total } = state.lanes![card.status];
  const before = ids[slot - start];
  if (slot < 0 || slot > total || (!before && slot < total)) return;
  if (before === card.id || ids[slot - start - 1] === card.id) return;
  const place = ids.indexOf(card.id) + start < slot ? slot : slot + 1;
  if (!(await act({ type: 'rank', id: card.id, before }))) return;
  follow(card.id, card.status);
  announce(t('{0} is now {1} of {2} in {3}.', card.id, place, total, statusLabel(card.status)));
}

export async function undo(what: BoardHeader['undo']): Promise<void> {
  if (what) await act({ type: 'undo', step: what.step }, t('Undone: {0}', what.label));
  else tell(t('There is nothing to undo.'));
}

/** False where no move of a person's leads to the status that the file proposes. */
export function canConfirm({ proposal }: Card): boolean {
  return STATUSES.some((from) => proposal && findMove(from, proposal, 'person'));
}

export async function answerProposal(card: Card, confirm: boolean): Promise<void> {
  const refusal = await send({ type: 'proposal', ...seen(card), confirm });
  if (refusal?.code === 'needs-approval') return openItem(card.id, 'approval');
  if (refusal?.code === 'unreported') return openItem(card.id, 'review');
  if (refusal) return refuse(refusalText(refusal));
  if (confirm && card.proposal) moved([card], card.proposal);
  else tell(t('{0} stays in {1}.', card.id, statusLabel(card.status)));
  goOn(card.id);
}
