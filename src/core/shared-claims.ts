// Claims that the clones of one remote share. The remote holds one list, with at most one claim for each item and kind of run.
// A clone changes only the entries whose random ids it made, unless its person takes another's over.
import type { ItemState } from './log/state';
import type { Explained } from './refusal';
import type { RunKind } from './states';

/** Several may verify one report, so a verification is not shared. */
export const SHARED_KINDS = ['plan', 'implement'] as const;
export type SharedKind = (typeof SHARED_KINDS)[number];

export const MOST_CLAIMS = 1000;
export const NAME_CHARACTERS = 60;
/** By then a commit has told the other clones of the approval or the done. */
const DONE_KEPT_MS = 30 * 24 * 60 * 60_000;

/** What is claimed. */
export interface Claimed {
  item: string;
  for: SharedKind;
}

/** All that leaves the clone. */
export interface SharedClaim extends Claimed {
  id: string;
  name: string;
  at: string;
  /** The approval or the done that ended the work. It keeps out the clones whose logs still lack it. */
  done?: { event: string; at: string };
}

/** How an item's claim stands, as far as this clone knows. */
export interface ClaimView extends Omit<SharedClaim, 'done'> {
  remote: string;
  state:
    | 'ours'
    /** This clone holds it, and the remote does not know. */
    | 'unshared'
    /** This clone has no more use for it, and the remote may still list it. */
    | 'leaving'
    | 'theirs'
    /** Approved or done in another clone, whose commit has not arrived. */
    | 'finished'
    /** It was this clone's on the remote, and now is another's. */
    | 'taken'
    /** This clone's claim was unshared, and another reached the remote first. */
    | 'clash';
  /** Why the remote could not be used the last time. */
  trouble?: Explained;
}

export function isShared(kind: RunKind): kind is SharedKind {
  return kind !== 'verify';
}

export function isSame(a: Claimed, b: Claimed): boolean {
  return a.item === b.item && a.for === b.for;
}

export function isLost({ state }: ClaimView): boolean {
  return state === 'taken' || state === 'clash';
}

export function isAnothers(view: ClaimView): boolean {
  return view.state === 'theirs' || view.state === 'finished' || isLost(view);
}

/** Whether an item in this status has a use for such a claim. An answer or a send-back leaves an item planned. */
export function isAtStage(kind: SharedKind, status: ItemState['status']): boolean {
  return kind === 'plan' ? status === 'accepted' : status === 'planned' || status === 'in-progress';
}

/** The list with this clone's entries replaced by `held`, but for those on which another clone has a claim. */
export function withOwn(
  listed: readonly SharedClaim[],
  ownIds: readonly string[],
  held: readonly SharedClaim[],
  yields: (claim: SharedClaim) => boolean,
): SharedClaim[] {
  const others = listed.filter(({ id }) => !ownIds.includes(id));
  const added = held.filter((own) => !others.some((other) => isSame(own, other) && !yields(other)));
  return [...others.filter((other) => !added.some((own) => isSame(own, other))), ...added];
}

export function differ(a: readonly SharedClaim[], b: readonly SharedClaim[]): boolean {
  const textOf = (claims: readonly SharedClaim[]): string =>
    claims
      .map(({ id, done }) => `${id} ${done?.event}`)
      .sort()
      .join();
  return textOf(a) !== textOf(b);
}

export function isExpired({ done }: SharedClaim, now: number): boolean {
  return done !== undefined && now - Date.parse(done.at) >= DONE_KEPT_MS;
}

/** A full list loses finished work first, then the oldest claims, and the writer's own last. */
export function bounded(claims: readonly SharedClaim[], ownIds: readonly string[], now: number): SharedClaim[] {
  const worth = ({ id, done }: SharedClaim): number => (ownIds.includes(id) ? 2 : done ? 0 : 1);
  return claims
    .filter((claim) => !isExpired(claim, now))
    .sort((a, b) => worth(b) - worth(a) || Date.parse(b.at) - Date.parse(a.at))
    .slice(0, MOST_CLAIMS);
}
