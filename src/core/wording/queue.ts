// How the queue stands, for the board, for `batch`, and for a claim that gets nothing.
import type { Standing } from '../queue';
import type { Status } from '../states';
import { count, listOf } from '../text';
import type { Wording } from './words';

const NEXT: Record<Standing['state'], string> = {
  ready: 'Claim it.',
  busy: 'Wait for that run to end: gateboard_claim takes wait. If it is abandoned, the person can stop it on the board.',
  empty: 'Stop, and tell the person.',
  'waiting-on-dependencies': 'Stop, and tell the person that those dependencies must be reported or done first.',
  'waiting-on-you': 'Stop, and tell the person to look under Needs you.',
  paused: 'Stop, and tell the person.',
};

function describeBusy({ agent, item, jobs }: Extract<Standing, { state: 'busy' }>): string {
  if (jobs === undefined)
    return `${agent} is implementing ${item}, and only one implementation runs in a tree at a time.`;
  if (jobs === 1) return `${agent} is implementing ${item}, and only one implementation runs at a time.`;
  return `${agent} is implementing ${item}, and only ${jobs} implementations run at a time.`;
}

function describeBlocked(blocked: readonly string[]): string {
  return blocked.length ? `The queue is waiting on dependencies: ${listOf(blocked)}.` : '';
}

export function describeStanding(standing: Standing): string {
  switch (standing.state) {
    case 'paused':
      return 'The queue is paused: the person paused it, and can resume it on the board.';
    case 'busy':
      return describeBusy(standing);
    case 'ready':
      return `${count(standing.items, 'item')} ready to ${standing.runKind}.`;
    case 'waiting-on-you':
      return `The queue is waiting on you: ${listOf(standing.stuck)}. ${describeBlocked(standing.blocked)}`.trim();
    case 'waiting-on-dependencies':
      return describeBlocked(standing.blocked);
    case 'empty':
      return `The queue is empty: nothing is ready to ${standing.runKind}.`;
  }
}

export const QUEUE = {
  queue: ({ standing, problems = [] }: { standing: Standing; problems?: readonly string[] }) => ({
    code: standing.state,
    message: [describeStanding(standing), ...problems].join(' '),
    next: NEXT[standing.state],
  }),
  openDependencies: ({ item, open }: { item: string; open: readonly { name: string; status?: Status }[] }) => ({
    code: 'waiting-on-dependencies',
    message: `${item} is waiting on dependencies: ${listOf(open.map(({ name, status }) => `${name} (${status ?? 'missing'})`))}.`,
    next: NEXT['waiting-on-dependencies'],
  }),
} satisfies Wording;
