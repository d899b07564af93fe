// What takes the YAML reader or a verified log to answer.
import { describeProblem } from '../../core/problems';
import { whySuspended } from '../../operations/runs/live-run';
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

export function readStanding(place: Place, lease: Lease | undefined): Standing {
  const board = openBoard(place);
  const { config, problem } = board;
  const item = lease && loadItem(board, lease.item);
  const { trail = [], runs = [] } = item?.history.state ?? {};
  const claimed = trail.some((event) => event.type === 'claimed' && event.data.run === lease?.run);
  return {
    requireClaim: config.requireClaim,
    // Nobody can tell what an unreadable file protects.
    protectedGlobs: problem ? ['**'] : config.protected,
    resultGlobs: [config, lease?.contract].flatMap((setup) => (setup ? [...setup.junit, ...setup.coverage] : [])),
    problem: problem && describeProblem(problem),
    suspended: lease && whySuspended(lease, item),
    ended: claimed && !runs.some(({ run }) => run === lease?.run),
  };
}

/** Those of the items that a `verify` claim could land on. */
export function awaitingReview(place: Place, items: readonly string[]): string[] {
  const board = openBoard(place);
  return items.filter((id) => {
    const state = loadItem(board, id)?.history.state;
    return state?.status === 'in-progress' && state.report !== undefined;
  });
}
