// The focus belongs to a card, not to its element: that is replaced when the card moves, and may not be drawn yet.
import type { Lane } from '../../src/core/protocol';
import { openItem } from '../actions';
import { send } from '../host';
import { isCovered, state, update } from '../state';
import { wantsCards } from './folds';
import { ROW, scrollScale } from './geometry';

/** A row to bring into view. One that `moved` waits for the panel to close, and one that is `shown` leaves it the focus. */
interface Wanted {
  lane: Lane;
  id?: string;
  index?: number;
  why: 'key' | 'moved' | 'shown';
}

let wanted: Wanted | undefined;

// Whatever the person does next matters more than where the focus was heading.
for (const type of ['pointerdown', 'keydown', 'wheel'])
  document.addEventListener(type, () => (wanted = undefined), { capture: true, passive: true });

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

export function headFor(row: Wanted): void {
  wanted = row;
  update({});
}

/** Details that are open follow to that row. */
export function focusRow(lane: Lane, index: number): void {
  wanted = { lane, index, why: 'key' };
  reachWanted();
}

/** Puts the focus on a card as soon as it is drawn in that lane. */
export function follow(id: string, lane: Lane): void {
  headFor({ lane, id, why: 'moved' });
  if (wantsCards(lane) && !state.lanes![lane].ids.includes(id)) void send({ type: 'locate', id });
}

export function located(id: string, index: number | undefined): void {
  if (wanted?.id === id) headFor({ ...wanted, index });
}

function scrollTo(row: HTMLElement, total: number): void {
  const scroller = row.closest('.scroller')!;
  const before = scroller.scrollTop;
  row.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  scroller.scrollTop = before + (scroller.scrollTop - before) / scrollScale(total, scroller.clientHeight);
}

function reachWanted(): void {
  const hasPanel = Boolean(state.open ?? state.screen);
  if (!wanted || (wanted.why === 'moved' && (hasPanel || !document.hasFocus()))) return;
  const { lane, index, why } = wanted;
  const { start, ids, total } = state.lanes![lane];
  const card = state.cards.get(wanted.id ?? ids[index! - start] ?? '');
  const row = rowElement(lane, card?.id);
  if (!card || !row) {
    const scroller = laneElement(lane)?.querySelector('.scroller');
    if (scroller && index !== undefined) scroller.scrollTop = (index * ROW) / scrollScale(total, scroller.clientHeight);
    return;
  }
  // The new panel takes the focus as it is drawn, so the row stays wanted until then.
  if (why === 'key' && state.open?.sheet === 'details' && state.open.id !== card.id) return openItem(card.id);
  wanted = undefined;
  update({ cursor: { lane, index: start + ids.indexOf(card.id), card } });
  if (why === 'shown' ? document.hasFocus() && !hasPanel : !isCovered()) row.focus({ preventScroll: true });
  scrollTo(row, total);
  if (why === 'shown') row.animate([{ boxShadow: 'inset 0 0 0 3px var(--accent)' }, {}], 2000);
}

/** After each drawing. It never takes the focus from anything that is still on the page, unless a move asked for it. */
export function restoreFocus(): void {
  if (!state.lanes) return;
  reachWanted();
  if (!document.hasFocus()) return;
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
