// After a landing the panel goes on to the next review, so that each landing is one click.
import { useEffect, useState } from 'preact/hooks';
import type { ShownCard } from '../../src/core/protocol';
import { openItem } from '../actions';
import { firstToLand } from '../beneath';
import { state } from '../state';

/** A click that comes sooner was meant for the review that has just gone. */
const UNSEEN_MS = 1000;

let goingOn: { from: string; to: string } | undefined;

/** The lanes may still list the item that has landed. Gives whether there was another. */
export function openNextReview(landed: string): boolean {
  if (state.open?.id !== landed) return false;
  const reviews = (state.lanes?.['needs-you'].ids ?? [])
    .flatMap((id) => state.cards.get(id) ?? [])
    .filter(({ id, needs }) => id !== landed && needs.some(({ kind }) => kind === 'review'));
  const canLand = ({ standsOn, change }: ShownCard): boolean =>
    change?.kind !== 'cannot-land' && !firstToLand(standsOn.filter(({ id }) => id !== landed));
  const next = reviews.find(canLand) ?? reviews[0];
  if (!next) return false;
  goingOn = { from: landed, to: next.id };
  openItem(next.id, 'review');
  return true;
}

/** Where a review has opened by itself: the item that landed before it, and whether that was only a moment ago. */
export function useArrival(id: string): { landed?: string; isUnseen: boolean } {
  const [landed] = useState(goingOn?.to === id ? goingOn.from : undefined);
  const [isUnseen, setUnseen] = useState(landed !== undefined);
  useEffect(() => {
    goingOn = undefined;
    const timer = setTimeout(() => setUnseen(false), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, []);
  return { landed, isUnseen };
}
