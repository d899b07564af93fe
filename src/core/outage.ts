// Tells an agent that cannot work, such as one that is logged out or at its usage limit, from an item that it cannot do.
// Workers that fail on one item after another point to the agent. One item that fails among good ones points to itself.
import { hasNeed } from './card';
import type { Card } from './card';

/** The wait after each setback in a row. One more is an outage. */
const WAITS_MS = [1000, 3000, 6000];
/** A worker that was still at work this long after its claim had an agent that worked. */
export const PROVEN_MS = 60_000;

export interface Health {
  /** In a row. Workers that fail side by side count once. */
  setbacks: number;
  /** The items of those workers, the latest last. One that `died` was claimed, so it has a failed run for it. */
  suspects: { item: string; died: boolean }[];
  /** The items that a worker left unclaimed, and whether another item has been claimed since. */
  missed: Record<string, boolean>;
  /** Those that were left unclaimed once more after that. They stay ready, and this dispatcher passes them over. */
  unclaimable: string[];
}

export const HEALTHY: Health = { setbacks: 0, suspects: [], missed: {}, unclaimable: [] };

export function afterWork(health: Health): Health {
  return { ...health, setbacks: 0, suspects: [] };
}

/** A claim proves nothing once workers have claimed and died. */
export function afterClaim(health: Health, item: string): Health {
  const others = Object.keys(health.missed).filter((missed) => missed !== item);
  const missed = Object.fromEntries(others.map((other) => [other, true]));
  return { ...(health.suspects.some(({ died }) => died) ? health : afterWork(health)), missed };
}

/** `alongside` is for a worker that had started before the last setback. */
export function afterSetback(health: Health, item: string, how: 'unclaimed' | 'died', alongside = false): Health {
  if (how === 'unclaimed' && health.missed[item]) return { ...health, unclaimable: [...health.unclaimable, item] };
  return {
    ...health,
    setbacks: alongside ? Math.max(health.setbacks, 1) : health.setbacks + 1,
    suspects: [...health.suspects, { item, died: how === 'died' }],
    missed: how === 'unclaimed' ? { ...health.missed, [item]: false } : health.missed,
  };
}

export function backOffMs({ setbacks }: Health): number {
  return WAITS_MS[setbacks - 1] ?? 0;
}

/** A second failed run takes an item out of the queue, so an outage may cost only one item that. */
export function isOutage({ setbacks, suspects }: Health): boolean {
  const died = suspects.flatMap((suspect) => (suspect.died ? suspect.item : []));
  const items = new Set(died).size;
  return setbacks > WAITS_MS.length || (items > 1 && died.length > items);
}

/** After a setback, the next worker gets another item, and if possible one that a failure would leave in the queue. */
export function inOrderOfTrust(health: Health, ready: readonly Card[]): Card[] {
  const cards = ready.filter(({ id }) => !health.unclaimable.includes(id));
  if (!health.setbacks) return cards;
  const lastTried = ({ id }: Card): number => health.suspects.findLastIndex(({ item }) => item === id);
  const hasFailed = (card: Card): number => Number(hasNeed(card, 'failed'));
  return cards.sort((a, b) => lastTried(a) - lastTried(b) || hasFailed(a) - hasFailed(b));
}
