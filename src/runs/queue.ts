import { queueOf } from '../core/queue';
import type { Cards, Queue } from '../core/queue';
import { Refusal } from '../core/refusal';
import type { RunKind } from '../core/states';
import type { Board } from '../store/board';
import { leasesIn } from '../store/leases';
import { readQueueState } from '../store/queue-state';

const NEXT: Record<Queue['state'], string> = {
  ready: 'Claim it.',
  busy: 'Wait for that run to end: gateboard_claim takes wait. If it is abandoned, the person can stop it on the board.',
  empty: 'Stop, and tell the person.',
  'waiting-on-dependencies': 'Stop, and tell the person, who confirms those dependencies done.',
  'waiting-on-you': 'Stop, and tell the person to look under Needs you.',
  paused: 'Stop, and tell the person.',
};

/** A worktree has one implementer at a time, and a clone as many as `jobs` allows. */
export function whyBusy(board: Board, worktree: string | undefined): string | undefined {
  const running = leasesIn(board, 'live').filter((live) => live.for === 'implement');
  const { jobs } = board.config;
  const lease = running.length >= jobs ? running[0] : running.find((live) => live.worktree === worktree);
  const limit =
    running.length < jobs
      ? 'one implementation runs in a tree'
      : jobs === 1
        ? 'one implementation runs'
        : `${jobs} implementations run`;
  return lease && `${lease.agent} is implementing ${lease.item}, and only ${limit} at a time.`;
}

export function queueRefusal({ state, message, problems }: Pick<Queue, 'state' | 'message' | 'problems'>): Refusal {
  return new Refusal(state, [message, ...problems].join(' '), NEXT[state]);
}

/** For a run in the caller's worktree, or else `apart`. */
export function currentQueue(board: Board, cards: Cards, kind: RunKind, apart = false): Queue {
  const paused = readQueueState(board).paused ? 'the person paused it, and can resume it on the board.' : undefined;
  const busy = kind === 'implement' ? whyBusy(board, apart ? undefined : board.worktree) : undefined;
  return queueOf(cards, kind, { paused, busy });
}
