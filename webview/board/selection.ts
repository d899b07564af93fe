import { plural } from '../../src/core/language';
import { pickedOf, rowsBetween } from '../../src/core/lanes';
import type { Lane, Picked } from '../../src/core/protocol';
import { announce } from '../actions';
import { ask } from '../host';
import { state, update } from '../state';
import type { Cursor } from '../state';

/** Where a range starts, and what was selected before it. Each new range from there replaces the last. */
let anchor: { lane: Lane; id: string; base: Picked[] } | undefined;
/** Goes up with every change, so that a late answer of the host's undoes none. */
let turn = 0;

export function isSelected(id: string): boolean {
  return state.selection.some((card) => card.id === id);
}

function setSelection(selection: Picked[]): void {
  turn++;
  update({ selection: selection.map(pickedOf) });
  announce(plural(selection.length, '{0} card selected.', '{0} cards selected.'));
}

export function select(selection: Picked[]): void {
  anchor = undefined;
  setSelection(selection);
}

/** Without a word, for when a move has used it up. */
export function dropSelection(): void {
  anchor = undefined;
  turn++;
  update({ selection: [] });
}

export function anchorAt({ lane, card }: Cursor): void {
  anchor = { lane, id: card.id, base: state.selection };
}

/** After a plain arrow key, the next range starts where the focus is. */
export function dropAnchor(): void {
  anchor = undefined;
}

export function toggleSelected(row: Cursor): void {
  const { card } = row;
  select(isSelected(card.id) ? state.selection.filter(({ id }) => id !== card.id) : [...state.selection, card]);
  anchorAt(row);
}

/** A card that stays selected keeps the version that the person saw. */
function takeRange(range: Picked[]): void {
  const known = new Map(state.selection.map((card) => [card.id, card]));
  const all = new Map([...(anchor?.base ?? []), ...range].map((card) => [card.id, known.get(card.id) ?? card]));
  setSelection([...all.values()]);
}

async function askForRange(lane: Lane, span?: { from: string; to: number }): Promise<void> {
  const mine = ++turn;
  const { result } = await ask<Picked[]>({ type: 'range', lane, span });
  if (result && mine === turn) takeRange(result);
}

/** Selects from the anchor, or else from `row`, to another row of the lane. Only the host knows the rows out of view. */
export function selectRange(row: Cursor, to: number): void {
  const { lane } = row;
  if (anchor?.lane !== lane) anchorAt(row);
  const { start, ids } = state.lanes![lane];
  const from = ids.indexOf(anchor!.id);
  if (from < 0 || !ids[to - start]) void askForRange(lane, { from: anchor!.id, to });
  else takeRange(rowsBetween(ids, from, to - start).flatMap((id) => state.cards.get(id) ?? []));
}

export function selectLane(lane: Lane): void {
  anchor = undefined;
  void askForRange(lane);
}

/** The selection with these cards as they are now, since the person has them before their eyes. */
export function selectionSeeing(shown: ReadonlyMap<string, Picked>): Picked[] {
  return state.selection.map((card) => (shown.has(card.id) ? pickedOf(shown.get(card.id)!) : card));
}
