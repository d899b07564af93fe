// Ranks are fractional index keys. Every card has one, so that moving a card writes to that card alone.
import { generateKeyBetween } from 'fractional-indexing';
import { PRIORITIES } from './priorities';
import type { Priority } from './priorities';

function isKey(rank: string): boolean {
  try {
    return /^[a-z0-9]+$/i.test(rank) && Boolean(generateKeyBetween(rank, null));
  } catch {
    return false;
  }
}

/** Until the person ranks a card, its key puts it by priority, and then oldest first. */
export function rankOf(card: { id: string; rank?: string; priority?: Priority; createdAt: string }): string {
  if (card.rank && isKey(card.rank)) return card.rank;
  const urgency = PRIORITIES.indexOf(card.priority ?? 'medium') + 1;
  const time = Math.max(0, Date.parse(card.createdAt)).toString(36).padStart(10, '0');
  return `a0${urgency}${time}${card.id.replace(/[^a-z0-9]/gi, '').slice(-6)}1`;
}

/** `lane` is in order. With no card `at`, the rank is the last. */
export function rankBefore(lane: readonly { rank: string }[], at: number): string {
  const next = lane[at]?.rank;
  const previous = lane.slice(0, at).findLast(({ rank }) => rank !== next)?.rank;
  return generateKeyBetween(previous, next);
}
