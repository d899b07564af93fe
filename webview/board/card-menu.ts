import { isRanked, stoppedFor } from '../../src/core/card';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import type { Picked } from '../../src/core/protocol';
import { isAnothers, isShared } from '../../src/core/shared-claims';
import type { Move, RunKind } from '../../src/core/states';
import { act, openItem, putBack } from '../actions';
import { movesFor, nameOf, rank, startMove, stepTarget, withSelection } from '../moves';
import { isReadOnly, state } from '../state';
import type { Cursor, MenuEntry } from '../state';
import { proofOf } from '../testing';
import { openMenu } from './menu';
import { isSelected, selectLane, toggleSelected } from './selection';

const CHAT_LABELS: Record<RunKind, string> = {
  plan: t('Plan with Agent'),
  implement: t('Start Development'),
  verify: t('Verify with Agent'),
};

/** The chats that make sense on this card now. */
export function chatEntries(card: Card): MenuEntry[] {
  const reported = card.needs.some((need) => need.kind === 'review');
  const held = card.needs.some((need) => need.kind === 'question');
  const kind =
    card.readyFor ?? stoppedFor(card) ?? (reported ? 'verify' : card.status === 'accepted' && !held && 'plan');
  if (!kind || card.elsewhere || card.runs.length || isReadOnly(card)) return [];
  if (card.away && kind === 'verify') return [];
  const start = (apart: boolean) => () => act({ type: 'chat', id: card.id, for: kind, apart });
  const inBackground = kind === 'implement' ? [{ label: t('Start in Background'), run: start(true) }] : [];
  const stopped = stoppedFor(card) ? [{ label: t('Put back in queue'), run: () => putBack(card) }] : [];
  if (card.needs.some((need) => need.kind === 'changed')) return stopped;
  return [...stopped, { label: CHAT_LABELS[kind], run: start(false) }, ...inBackground];
}

function keysFor(card: Picked, { to, menuOnly }: Move): string | undefined {
  // English: it is the name of a key.
  if (menuOnly) return to === 'dropped' ? 'Delete' : undefined;
  return to === stepTarget(card.status, 1) ? 'Alt+→' : 'Alt+←';
}

export function moveEntries(cards: Picked[]): MenuEntry[] {
  return movesFor(cards).map((move) => ({
    label: move.asks ? `${move.label}…` : move.label,
    keys: keysFor(cards[0]!, move),
    run: () => startMove(cards, move.to, 'menu'),
  }));
}

function rankEntries({ lane, index, card }: Cursor): MenuEntry[] {
  if (lane === 'needs-you' || !isRanked(lane) || isReadOnly(card)) return [];
  const up = { label: t('Rank higher'), keys: 'Alt+↑', run: () => rank(card, index - 1) };
  const down = { label: t('Rank lower'), keys: 'Alt+↓', run: () => rank(card, index + 2) };
  return [...(index > 0 ? [up] : []), ...(index + 1 < state.lanes![lane].total ? [down] : [])];
}

export function openCardMenu(row: Cursor, at: Element | MouseEvent): void {
  const { card } = row;
  const cards = withSelection(card);
  const single = [
    card.claim && isAnothers(card.claim) && card.readyFor && isShared(card.readyFor) ? [] : chatEntries(card),
    proofOf(card.id) ? [{ label: t('Cancel the proof'), run: () => act({ type: 'cancelTests', id: card.id }) }] : [],
    rankEntries(row),
    [
      { label: t('Open details'), run: () => openItem(card.id) },
      { label: t('Open item.md'), run: () => act({ type: 'openFile', id: card.id, file: 'item.md' }) },
      { label: t('Copy id'), run: () => navigator.clipboard.writeText(card.id) },
    ],
  ];
  const selecting = {
    label: isSelected(card.id) ? t('Deselect') : t('Select'),
    keys: t('Space'),
    run: () => toggleSelected(row),
  };
  const all = { label: t('Select all in this lane'), keys: 'Ctrl/Cmd+A', run: () => selectLane(row.lane) };
  openMenu(nameOf(cards), at, [moveEntries(cards), ...(cards.length === 1 ? single : []), [selecting, all]]);
}
