// The focus belongs to a card, not to its element: that is replaced when the card moves, and may not be drawn yet.
import type { Lane } from '../../src/core/protocol';
import { send } from '../host';
import { state, update } from '../state';
import { ROW, scrollScale } from './geometry';

let wanted: { lane: Lane; id?: string; index?: number } | undefined;

// Whatever the person does next matters more than where the focus was heading.
for (const type of ['pointerdown', 'keydown']) document.addEventListener(type, () => (wanted = undefined), true);

function laneElement(lane: Lane): HTMLElement | null {
  return document.getElementById(`lane-${lane}`);
}

function rowElement(lane: Lane, id: string | undefined): HTMLElement | null | undefined {
  const attribute = lane === 'needs-you' ? 'data-need' : 'data-item';
  return id ? laneElement(lane)?.querySelector<HTMLElement>(`[${attribute}="${CSS.escape(id)}"]`) : undefined;
}

export function focusHeading(lane: Lane): void {
  laneElement(lane)?.querySelector('button')?.focus();
}

export function focusRow(lane: Lane, index: number): void {
  const { start, ids, total } = state.lanes![lane];
  const scroller = laneElement(lane)?.querySelector('.scroller');
  if (scroller && !ids[index - start]) scroller.scrollTop = (index * ROW) / scrollScale(total, scroller.clientHeight);
  wanted = { lane, index };
  restoreFocus();
}

/** Puts the focus on a card as soon as it is drawn in that lane. */
export function follow(id: string, lane: Lane): void {
  wanted = { lane, id };
  update({});
  if (!state.collapsed.includes(lane) && !state.lanes![lane].ids.includes(id)) void send({ type: 'locate', id, lane });
}

export function located(id: string, index: number): void {
  if (wanted?.id === id && !state.open) focusRow(wanted.lane, index);
}

function focusWanted(): void {
  if (!wanted || state.open) return;
  const { start, ids, total } = state.lanes![wanted.lane];
  const row = rowElement(wanted.lane, wanted.id ?? ids[wanted.index! - start]);
  if (!row) return;
  wanted = undefined;
  row.focus({ preventScroll: true });
  const scroller = row.closest('.scroller')!;
  const before = scroller.scrollTop;
  row.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  scroller.scrollTop = before + (scroller.scrollTop - before) / scrollScale(total, scroller.clientHeight);
}

/** After each drawing. It never takes the focus from anything that is still on the page, unless a move asked for it. */
export function restoreFocus(): void {
  if (!document.hasFocus() || !state.lanes) return;
  focusWanted();
  if (document.activeElement !== document.body || !getSelection()?.isCollapsed) return;
  const panel = document.querySelector<HTMLElement>('.panel');
  if (panel) return panel.focus();
  if (!state.cursor) return;
  const { lane, card, index } = state.cursor;
  const { start, ids } = state.lanes[lane];
  const row =
    rowElement(lane, card.id) ??
    (lane === 'needs-you' ? undefined : rowElement(state.cards.get(card.id)?.status ?? lane, card.id)) ??
    rowElement(lane, ids[index - start] ?? ids.at(-1));
  (row ?? laneElement(lane)?.querySelector('button'))?.focus({ preventScroll: true });
}
