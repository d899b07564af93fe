import { queueOf } from '../core/queue';
import type { Busy, Cards, Queue } from '../core/queue';
import { Refusal } from '../core/refusal';
import type { RunKind } from '../core/states';
import type { Board } from '../store/board';
import { jobsOf } from '../store/dispatchers';
import { leasesIn } from '../store/leases';
import { readQueueState } from '../store/queue-state';
import { claimsElsewhere } from './sharing/standing';
import { canBeStoodOn } from './stack/beneath';

/** A worktree has one implementer at a time, and a clone as many as `jobs` allows. */
export function whyBusy(board: Board, worktree: string | undefined): Busy | undefined {
  const running = leasesIn(board, 'live').filter((live) => live.for === 'implement');
  const jobs = jobsOf(board);
  const lease = running.length >= jobs ? running[0] : running.find((live) => live.worktree === worktree);
  return (
    lease && { state: 'busy', agent: lease.agent, item: lease.item, jobs: running.length >= jobs ? jobs : undefined }
  );
}

export function queueRefusal({ standing, problems }: Queue): Refusal {
  return new Refusal({ kind: 'queue', standing, problems });
}

/** For a run in the caller's worktree, or else `apart`. */
export function currentQueue(board: Board, cards: Cards, kind: RunKind, apart = false): Queue {
  const { paused } = readQueueState(board);
  const busy = kind === 'implement' ? whyBusy(board, apart ? undefined : board.worktree) : undefined;
  return queueOf(cards, kind, (id) => canBeStoodOn(board, id), {
    paused,
    busy,
    isClaimed: claimsElsewhere(board, kind),
  });
}
