import type { Card } from '../../src/core/card';
import { count } from '../../src/core/text';
import { announce } from '../actions';
import { state, update } from '../state';
import type { Cursor } from '../state';

export function isSelected(id: string): boolean {
  return state.selection.some((card) => card.id === id);
}

export function select(selection: Card[]): void {
  update({ selection });
  announce(`${count(selection.length, 'card')} selected.`);
}

export function toggleSelected(card: Card): void {
  select(isSelected(card.id) ? state.selection.filter(({ id }) => id !== card.id) : [...state.selection, card]);
}

/** Adds the drawn cards from this row to another of its lane. */
export function selectRange({ lane, index }: Cursor, other: number): void {
  const { start, ids } = state.lanes![lane];
  const range = ids.slice(Math.max(0, Math.min(index, other) - start), Math.max(index, other) - start + 1);
  select([...state.selection, ...range.filter((id) => !isSelected(id)).flatMap((id) => state.cards.get(id) ?? [])]);
}
