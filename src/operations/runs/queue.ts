import { queueOf } from '../../core/queue';
import type { Cards, Queue } from '../../core/queue';
import { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { leasesIn } from '../../store/leases';
import { readQueueState } from '../../store/queue-state';
import { whyNoRoom, whyNotBack } from '../work/set-aside';

const NEXT: Record<Queue['state'], string> = {
  ready: 'Claim it.',
  busy: 'Wait for that run to end: gateboard_claim takes wait. If it is abandoned, the person can stop it on the board.',
  empty: 'Stop, and tell the person.',
  'waiting-on-dependencies': 'Stop, and tell the person, who confirms those dependencies done.',
  'waiting-on-you': 'Stop, and tell the person to look under Needs you.',
  paused: 'Stop, and tell the person.',
};

/** One implementation at a time in a clone, whichever worktree it is in. */
export function whyBusy(board: Board): string | undefined {
  const lease = leasesIn(board, 'live').find((live) => live.for === 'implement');
  return lease && `${lease.agent} is implementing ${lease.item}, and only one implementation runs at a time.`;
}

export function queueRefusal({ state, message, problems }: Pick<Queue, 'state' | 'message' | 'problems'>): Refusal {
  return new Refusal(state, [message, ...problems].join(' '), NEXT[state]);
}

export async function currentQueue(board: Board, cards: Cards, kind: RunKind): Promise<Queue> {
  const paused = readQueueState(board).paused ? 'the person paused it, and can resume it on the board.' : undefined;
  const queue = queueOf(cards, kind, { paused, busy: kind === 'implement' ? whyBusy(board) : undefined });
  const first = queue.ready[0]?.id;
  if (queue.state !== 'ready' || kind !== 'implement' || !first) return queue;
  const stuck = (await whyNoRoom(board, first)) ?? (await whyNotBack(board, first));
  return stuck ? queueOf(cards, kind, { paused: `${stuck.message} ${stuck.next}` }) : queue;
}
