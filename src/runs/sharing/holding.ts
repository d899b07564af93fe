// Which claims this clone still needs. That follows from the logs, the runs and the changes, so no end of a run and no
// decision has to remember to let a claim go, and a kill cannot make one be forgotten.
import { randomUUID } from 'node:crypto';
import type { LoggedEvent } from '../../core/log/events';
import { implementingRuns, isDone } from '../../core/log/trail';
import {
  type Claimed,
  isAtStage,
  isExpired,
  isSame,
  isShared,
  type SharedClaim,
  withOwn,
} from '../../core/shared-claims';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { endedLease, leasesIn } from '../../store/leases';
import { isAlive, processSpace } from '../../store/lock';
import type { OwnClaim, Reservation, Sharing } from '../../store/sharing';
import { works } from '../change/work';
import { hasClaim } from '../live-run';

/** For a process that cannot be seen from here, or whose id has been reused. */
const RESERVED_MS = 60 * 60_000;

const isApproval = ({ type }: LoggedEvent): boolean => type === 'approved';
const trailOf = (board: Board, id: string): LoggedEvent[] => loadItem(board, id)?.history.state.trail ?? [];

/** It gets its name when it is first pushed. */
export function newOwnClaim({ item, for: kind }: Claimed, at = new Date().toISOString()): OwnClaim {
  return { claim: { item, for: kind, id: randomUUID(), name: '', at }, reservations: [] };
}

function isWaiting({ pid, space, at }: Reservation): boolean {
  return Date.now() - at < RESERVED_MS && (space !== processSpace() || isAlive(pid));
}

/** The live runs, and the last runs of changes that wait for the person. */
function runsHere(board: Board): (Claimed & { run: string; at: string })[] {
  const waiting = works.all(board).flatMap(({ item }) => {
    const state = loadItem(board, item)?.history.state;
    const last = state?.status === 'in-progress' && implementingRuns(state.trail).at(-1);
    return (last && endedLease(board, last)) || [];
  });
  return [...waiting, ...leasesIn(board, 'live')].flatMap(({ item, for: kind, run, startedAt }) =>
    isShared(kind) ? { item, for: kind, run, at: startedAt } : [],
  );
}

/** Also takes in the work that began before sharing did, or whose claim a kill left unnoted. */
export function ownClaims(board: Board, sharing: Sharing): OwnClaim[] {
  const own = sharing.own.map((one) => ({ ...one, reservations: one.reservations.filter(isWaiting) }));
  for (const { run, at, ...claimed } of runsHere(board)) {
    const known = own.find(({ claim }) => isSame(claim, claimed));
    if (!known) own.push({ ...newOwnClaim(claimed, at), run });
    else if (known.run !== run && !(known.kept && at < known.claim.at))
      Object.assign(known, { run, kept: undefined, letGo: undefined });
  }
  return own;
}

/** What its work alone asks the remote to list. */
export function entryForWork(board: Board, { claim, run, kept }: OwnClaim): SharedClaim | undefined {
  if (!run && !kept) return undefined;
  const item = loadItem(board, claim.item);
  const state = item?.history.state;
  const endedBy = (isEnding: (event: LoggedEvent) => boolean): SharedClaim | undefined => {
    const ending = state?.trail.findLast(isEnding);
    return ending && { ...claim, done: { event: ending.id, at: ending.at } };
  };
  if (state?.status === 'dropped') return undefined;
  if (state?.status === 'done') return endedBy(claim.for === 'plan' ? isApproval : isDone);
  // Another branch is checked out, whose log knows nothing of the run.
  if (!state || (run && !hasClaim(item, run)))
    return run && endedLease(board, run)?.outcome === 'failed' ? undefined : claim;
  if (claim.for === 'plan' && isAtStage('implement', state.status)) return endedBy(isApproval);
  const released = state.trail.some((event) => event.type === 'released' && event.data.run === run);
  return !released && isAtStage(claim.for, state.status) ? claim : undefined;
}

/** What the remote should list for it. */
export function entryOf(board: Board, own: OwnClaim): SharedClaim | undefined {
  if (own.reservations.length) return own.claim;
  return own.letGo ? undefined : entryForWork(board, own);
}

/** A log that holds the decision, or disregards it, knows all that the entry says, and may have reopened the item since. */
export function isOutlived(board: Board, claim: SharedClaim): boolean {
  if (!claim.done) return false;
  const { event } = claim.done;
  const knows = ({ id, type, data }: LoggedEvent): boolean =>
    id === event || (type === 'disregarded' && data.events.includes(event));
  return isExpired(claim, Date.now()) || trailOf(board, claim.item).some(knows);
}

/** Whoever implements an item has an approval of it. So there is nothing to plan for a clone that has seen none. */
export function keepsOut(board: Board, claim: SharedClaim, kind: RunKind): boolean {
  const isPast = kind === 'plan' && claim.for === 'implement' && !trailOf(board, claim.item).some(isApproval);
  return (claim.for === kind || isPast) && !isOutlived(board, claim);
}

export function wantedList(board: Board, listed: readonly SharedClaim[], own: readonly OwnClaim[]): SharedClaim[] {
  return withOwn(
    listed,
    own.map(({ claim }) => claim.id),
    own.flatMap((one) => entryOf(board, one) ?? []),
    (other) => isOutlived(board, other),
  );
}
