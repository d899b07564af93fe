// What takes the YAML reader or a verified log to answer.
import type { Item } from '../../core/item';
import { scopeOf } from '../../core/log/state';
import { describeProblem } from '../../core/wording/problems';
import { hasClaim, hasStop, whySuspended } from '../../runs/live-run';
import { openBoard } from '../../store/board';
import { loadItem } from '../../store/item';
import type { Lease } from '../../store/leases';
import type { Place } from '../../store/place';

export interface Standing {
  requireClaim: boolean;
  protectedGlobs: string[];
  resultGlobs: string[];
  /** Why config.yml cannot be read. */
  problem?: string;
  suspended?: string;
  /** The log has ended the run, and its lease has not caught up. */
  ended?: boolean;
}

/** A lease is a plain file, and the contract in the log is sealed. */
function whyNotAsApproved(lease: Lease, item: Item): string | undefined {
  const { contract, granted, runs } = item.history.state;
  const kind = runs.find(({ run }) => run === lease.run)?.for;
  const scope = kind === 'implement' && contract ? scopeOf(contract, granted) : undefined;
  const same = kind === lease.for && JSON.stringify(scope) === JSON.stringify(lease.contract?.scope);
  return same ? undefined : 'Its local record no longer matches what the person approved.';
}

export function readStanding(place: Place, lease: Lease | undefined): Standing {
  const board = openBoard(place);
  const { config, problem } = board;
  const item = lease && loadItem(board, lease.item);
  return {
    requireClaim: config.requireClaim,
    // Nobody can tell what an unreadable file protects.
    protectedGlobs: problem ? ['**'] : config.protected,
    resultGlobs: [config, lease?.contract].flatMap((setup) => (setup ? [...setup.junit, ...setup.coverage] : [])),
    problem: problem && describeProblem(problem),
    suspended: lease && (whySuspended(place, lease, item) ?? (item && whyNotAsApproved(lease, item))),
    ended: lease && hasClaim(item, lease.run) && !item.history.state.runs.some(({ run }) => run === lease.run),
  };
}

export function decidedSinceStop(place: Place, lease: Lease): boolean {
  const item = loadItem(openBoard(place), lease.item);
  return hasStop(item, lease.run) && !item?.history.state.stopped;
}

/** Those of the items that a `verify` claim could land on. */
export function awaitingReview(place: Place, items: readonly string[]): string[] {
  const board = openBoard(place);
  return items.filter((id) => {
    const state = loadItem(board, id)?.history.state;
    return state?.status === 'in-progress' && state.report !== undefined;
  });
}
