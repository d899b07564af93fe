import { spelledAsId } from '../core/ids';
import type { Item } from '../core/item';
import { describeProblem } from '../core/problems';
import { Refusal } from '../core/refusal';
import { preview } from '../core/text';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { endedLease, liveLease, touchLease } from '../store/leases';
import type { Lease } from '../store/leases';
import { inWorktree, type Place } from '../store/place';
import { branchOf } from '../store/worktrees';

export interface LiveRun {
  lease: Lease;
  item: Item;
}

export function hasClaim(item: Item | undefined, run: string): item is Item {
  return Boolean(item?.history.state.trail.some((event) => event.type === 'claimed' && event.data.run === run));
}

/** Why a live run has no rights for now. */
export function whySuspended(board: Place, lease: Lease, item: Item | undefined): string | undefined {
  const place = inWorktree(board, lease.worktree);
  if (!place) return 'Its worktree is gone. What it saved is kept, and the run can still be released.';
  const branch = branchOf(place.workDir);
  if (!lease.apart && branch !== lease.branch) return `The branch was switched from "${lease.branch}" to "${branch}".`;
  if (item?.unreadable) return describeProblem(item.unreadable);
  if (!hasClaim(item, lease.run))
    return 'Its claim is gone from the log, by a stash, a reset or a decision from another clone.';
  const { conflict, runs } = item.history.state;
  if (conflict) return 'Two decisions about its item disagree.';
  return runs.some(({ run }) => run === lease.run) ? undefined : 'A decision has ended it.';
}

/** Also one that is suspended, which can still be given up. */
export function requireLease(board: Board, typed: string): Lease {
  const run = spelledAsId(typed);
  const lease = liveLease(board, run);
  if (!lease) {
    const ended = endedLease(board, run);
    if (ended) {
      const next = 'Make no more changes under it. Stop, unless you were asked to claim again.';
      throw new Refusal('run-ended', `${run} has ended (${ended.outcome}).`, next);
    }
    const next = 'Use the id that your gateboard_claim gave, which looks like RUN-4T8XK2.';
    throw new Refusal('unknown-run', `"${preview(typed, 40)}" is not a run of this clone.`, next);
  }
  return lease;
}

export function requireRun(board: Board, typed: string): LiveRun {
  const lease = requireLease(board, typed);
  const { run } = lease;
  const item = loadItem(board, lease.item);
  const suspended = whySuspended(board, lease, item);
  if (suspended || !item) {
    throw new Refusal(
      'suspended',
      `${run} is suspended. ${suspended}`,
      'Stop and tell the person, who can undo that or stop the run.',
    );
  }
  touchLease(board, run);
  return { lease, item };
}
