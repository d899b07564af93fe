import { spelledAsId } from '../core/ids';
import type { Item } from '../core/item';
import { Refusal } from '../core/refusal';
import { reworded } from '../core/reworded';
import { describeSuspension, type Suspension } from '../core/wording/suspension';
import type { Board } from '../store/board';
import { loadItem } from '../store/item';
import { endedLease, type Lease, liveLease, touchLease } from '../store/leases';
import { inWorktree, type Place } from '../store/place';
import { branchOf } from '../store/worktrees';

export interface LiveRun {
  lease: Lease;
  item: Item;
}

export function hasClaim(item: Item | undefined, run: string): item is Item {
  return Boolean(item?.history.state.trail.some((event) => event.type === 'claimed' && event.data.run === run));
}

export function hasStop(item: Item | undefined, run: string): boolean {
  return Boolean(item?.history.state.trail.some((event) => event.type === 'stopped' && event.data.run === run));
}

/** Why a live run has no rights for now. */
function suspensionOf(board: Place, lease: Lease, item: Item | undefined): Suspension | undefined {
  const place = inWorktree(board, lease.worktree);
  if (!place) return { kind: 'worktreeGone' };
  const branch = branchOf(place.workDir);
  if (!lease.apart && branch !== lease.branch) return { kind: 'branchSwitched', from: lease.branch, to: branch };
  if (item?.unreadable) return { kind: 'unreadable', problem: item.unreadable };
  if (!hasClaim(item, lease.run)) return { kind: 'claimGone' };
  const { conflict, runs } = item.history.state;
  if (conflict) return { kind: 'conflict' };
  return runs.some(({ run }) => run === lease.run) ? undefined : { kind: 'ended' };
}

/** The same in words, for the guard's denial and the board. */
export function whySuspended(board: Place, lease: Lease, item: Item | undefined): string | undefined {
  const suspension = suspensionOf(board, lease, item);
  return suspension && describeSuspension(reworded(suspension));
}

/** The lease of a live run, also of one that is suspended, which can still be given up. */
export function requireLease(board: Board, typed: string): Lease {
  const run = spelledAsId(typed);
  const lease = liveLease(board, run);
  if (!lease) {
    const ended = endedLease(board, run);
    if (ended?.stopped) throw new Refusal({ kind: 'runStopped', run, item: ended.item });
    if (ended) throw new Refusal({ kind: 'runEnded', run, outcome: ended.outcome });
    throw new Refusal({ kind: 'unknownRun', typed });
  }
  return lease;
}

export function requireRun(board: Board, typed: string): LiveRun {
  const lease = requireLease(board, typed);
  const { run } = lease;
  const item = loadItem(board, lease.item);
  const suspension = suspensionOf(board, lease, item);
  if (suspension || !item)
    throw new Refusal({ kind: 'suspended', run, suspension: suspension ?? { kind: 'claimGone' } });
  touchLease(board, run);
  return { lease, item };
}
