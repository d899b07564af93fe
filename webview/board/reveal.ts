// Brings a card into view wherever it is: in a folded lane, far down a long one, or hidden by a search.
import type { News } from '../host';
import { send } from '../host';
import { isFiltered } from '../state';
import { headFor, located } from './focus';
import { unfoldToReveal } from './folds';
import { setFilter } from './search';

let sought: string | undefined;

export function showCard(id: string): void {
  sought = id;
  void send({ type: 'locate', id });
}

export function receivePlace({ id, lane, index }: Extract<News, { type: 'located' }>): void {
  if (id !== sought) return located(id, index);
  sought = undefined;
  if (index !== undefined) {
    headFor({ lane, id, index, why: 'shown' });
    unfoldToReveal(lane);
  } else if (isFiltered()) {
    setFilter({});
    showCard(id);
  }
}
