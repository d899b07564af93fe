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
  private readonly lanes = new Map<Lane, Card[]>();

  of(lane: Lane): readonly Card[] {
    return this.lanes.get(lane) ?? [];
  }

  /** Among themselves, the reviews under Needs you go in the order in which they land. Gives whether any has moved. */
  orderReviews(ids: readonly string[]): boolean {
    const cards = this.of('needs-you');
    const places = new Map(ids.map((id, at) => [id, at]));
    const placeOf = ({ id }: Card): number => places.get(id) ?? 0;
    const reviews = cards.filter(({ id }) => places.has(id)).sort((a, b) => placeOf(b) - placeOf(a));
    const ordered = cards.map((card) => (places.has(card.id) && reviews.pop()) || card);
    this.lanes.set('needs-you', ordered);
    return ordered.some((card, at) => card !== cards[at]);
  }

  update(all: Cards, changedIds: readonly string[]): void {
    const stale = new Set(changedIds);
    const changed = [...stale].flatMap((id) => all.card(id) ?? []);
    for (const lane of LANES) {
      const kept = this.of(lane).filter((card) => !stale.has(card.id));
      const added = changed.filter((card) => (lane === 'needs-you' ? card.needs.length : card.status === lane));
      // Sorting a list that is already nearly in order takes one pass.
      const order = lane === 'needs-you' ? longestWaitingFirst : compareCards;
      this.lanes.set(lane, added.length ? kept.concat(added).sort(order) : kept);
    }
  }
}
