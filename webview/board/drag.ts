import { isRanked } from '../../src/core/card';
import type { Card } from '../../src/core/card';
import type { Picked } from '../../src/core/protocol';
import type { Status } from '../../src/core/states';
import { rank, startMove, withSelection } from '../moves';
import { state, update } from '../state';

function endDrag(): void {
  if (state.drag) update({ drag: undefined });
}

export function startDrag(event: DragEvent, card: Card): void {
  event.dataTransfer!.effectAllowed = 'move';
  event.dataTransfer!.setData('application/x-gateboard-item', card.id);
  // On the element itself, which hears of the end even if an update has taken it off the page.
  event.currentTarget!.addEventListener('dragend', endDrag, { once: true });
  update({ drag: { cards: withSelection(card) } });
}

export function isHome(cards: Picked[], lane: Status): boolean {
  return cards.every((card) => card.status === lane);
}

/** The gap between rows that the pointer is nearest to. */
function slotAt(event: DragEvent, lane: Status): number {
  const rows = [...(event.currentTarget as Element).querySelectorAll('[data-item]')];
  const below = rows.find((row) => {
    const { top, height } = row.getBoundingClientRect();
    return event.clientY < top + height / 2;
  });
  return below ? Number(below.ariaRowIndex) - 1 : state.lanes![lane].total;
}

/** Every lane takes the drop, so that one that refuses the card can say why. */
export function dragOver(event: DragEvent, lane: Status): void {
  const { drag } = state;
  if (!drag) return;
  event.preventDefault();
  const slot = drag.cards.length === 1 && isRanked(lane) && isHome(drag.cards, lane) ? slotAt(event, lane) : undefined;
  if (drag.over !== lane || drag.slot !== slot) update({ drag: { ...drag, over: lane, slot } });
}

export function drop(event: DragEvent, lane: Status): void {
  const cards = state.drag?.cards;
  if (!cards) return;
  event.preventDefault();
  endDrag();
  if (!isHome(cards, lane))
    void startMove(
      cards.filter((card) => card.status !== lane),
      lane,
      'drag',
    );
  else if (cards.length === 1) void rank(cards[0]!, slotAt(event, lane));
}
