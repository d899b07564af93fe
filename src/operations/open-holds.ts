import { hasNeed, waitingSince } from '../core/card';
import type { Item } from '../core/item';
import type { Hold } from '../core/log/state';
import type { Board } from '../store/board';
import type { Catalog } from '../store/catalog';
import { loadItem } from '../store/item';

/** Oldest first. */
export function openHolds(board: Board, catalog: Catalog): { item: Item; hold: Hold }[] {
  return catalog
    .cards()
    .filter((card) => hasNeed(card, 'question'))
    .sort((a, b) => waitingSince(a).localeCompare(waitingSince(b)))
    .flatMap((card) => loadItem(board, card.id) ?? [])
    .flatMap((item) => item.history.state.holds.map((hold) => ({ item, hold })));
}
