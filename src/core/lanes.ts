import { compareCards, waitingSince } from './card';
import type { Card } from './card';
import type { Lane, Picked } from './protocol';
import type { Cards } from './queue';
import { STATUSES } from './states';

export const LANES: readonly Lane[] = ['needs-you', ...STATUSES];

export function pickedOf({ id, title, status, version, readOnly, needs }: Picked): Picked {
  return { id, title, status, version, readOnly, needs: needs.map(({ kind }) => ({ kind })) };
}

/** The rows from one to another, both included, whichever comes first. */
export function rowsBetween<Row>(rows: readonly Row[], one: number, other: number): Row[] {
  return rows.slice(Math.min(one, other), Math.max(one, other) + 1);
}

function longestWaitingFirst(a: Card, b: Card): number {
  const [first, second] = [waitingSince(a), waitingSince(b)];
  return first === second ? Number(a.id > b.id) - 0.5 : Number(first > second) - 0.5;
}

/** Every lane's cards in order, kept up as cards change. */
export class Lanes {
  private readonly lanes = new Map<Lane, readonly Card[]>();
  private readonly shown = new Map<string, Card>();

  get size(): number {
    return this.shown.size;
  }

  of(lane: Lane): readonly Card[] {
    return this.lanes.get(lane) ?? [];
  }

  /** Among themselves, the reviews under Needs you go in the order in which they land. Gives whether any has moved. */
  orderReviews(ids: readonly string[]): boolean {
    if (ids.length < 2) return false;
    const cards = this.of('needs-you');
    const places = new Map(ids.map((id, at) => [id, at]));
    const placeOf = ({ id }: Card): number => places.get(id) ?? 0;
    const reviews = cards.filter(({ id }) => places.has(id)).sort((a, b) => placeOf(b) - placeOf(a));
    const ordered = cards.map((card) => (places.has(card.id) && reviews.pop()) || card);
    this.lanes.set('needs-you', ordered);
    return ordered.some((card, at) => card !== cards[at]);
  }

  update(all: Cards, changedIds: readonly string[]): void {
    const ids = [...new Set(changedIds)];
    const stale = ids.flatMap((id) => this.shown.get(id) ?? []);
    const changed = ids.flatMap((id) => all.card(id) ?? []);
    for (const { id } of stale) this.shown.delete(id);
    for (const card of changed) this.shown.set(card.id, card);
    for (const lane of LANES) {
      const isInLane = (card: Card): boolean => (lane === 'needs-you' ? card.needs.length > 0 : card.status === lane);
      const gone = new Set(stale.filter(isInLane));
      const kept = gone.size ? this.of(lane).filter((card) => !gone.has(card)) : this.of(lane);
      const added = changed.filter(isInLane);
      // Sorting a list that is already nearly in order takes one pass.
      const order = lane === 'needs-you' ? longestWaitingFirst : compareCards;
      this.lanes.set(lane, added.length ? kept.concat(added).sort(order) : kept);
    }
  }
}
