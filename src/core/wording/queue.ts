// How the queue stands, for the board, for `batch`, and for a claim that gets nothing.
import { agentOr, plural, sentences, t } from '../language';
import type { Standing } from '../queue';
import type { RunKind, Status } from '../states';
import { listOf } from '../text';
import type { Wording } from './words';

// English: only an agent is refused by the queue.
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
    return t('{0} is implementing {1}, and only one implementation runs in a tree at a time.', agent, item);
  if (jobs === 1)
    return t('{0} is implementing {1}, and "jobs" in config.yml allows one implementation at a time.', agent, item);
  return t(
    '{0} is implementing {1}, and "jobs" in config.yml allows {2} implementations at a time.',
    agent,
    item,
    jobs,
  );
}

function describeBlocked(blocked: readonly string[]): string {
  return blocked.length ? t('The queue is waiting on dependencies: {0}.', listOf(blocked)) : '';
}

function describeReady(kind: RunKind, items: number): string {
  if (kind === 'plan') return plural(items, '{0} item ready to plan.', '{0} items ready to plan.');
  if (kind === 'verify') return plural(items, '{0} item ready to verify.', '{0} items ready to verify.');
  return plural(items, '{0} item ready to implement.', '{0} items ready to implement.');
}

function describeEmpty(kind: RunKind): string {
  if (kind === 'plan') return t('The queue is empty: nothing is ready to plan.');
  if (kind === 'verify') return t('The queue is empty: nothing is ready to verify.');
  return t('The queue is empty: nothing is ready to implement.');
}

export function describeStanding(standing: Standing): string {
  switch (standing.state) {
    case 'paused':
      return agentOr(
        'The queue is paused: the person paused it, and can resume it on the board.',
        t('You have paused the queue.'),
      );
    case 'busy':
      return describeBusy(standing);
    case 'ready':
      return describeReady(standing.runKind, standing.items);
    case 'waiting-on-you':
      return sentences(
        t('The queue is waiting on you: {0}.', listOf(standing.stuck)),
        describeBlocked(standing.blocked),
      );
    case 'waiting-on-dependencies':
      return describeBlocked(standing.blocked);
    case 'empty':
      return sentences(
        describeEmpty(standing.runKind),
        standing.claimed && t('Other clones hold {0}.', listOf(standing.claimed)),
        describeOnBranches(standing.elsewhere),
      );
  }
}

export function describeOnBranches(ids: readonly string[] = []): string | undefined {
  return ids.length ? t('Other branches have the work on {0}.', listOf(ids)) : undefined;
}

/** Dependencies that can never be done as they stand. */
export const DEPENDENCY_FLAWS = {
  missing: (item: string, name: string): string => t('{0} depends on {1}, which does not exist.', item, name),
  dropped: (item: string, name: string): string => t('{0} depends on {1}, which was dropped.', item, name),
  cycle: (items: readonly string[]): string => t('These depend on each other in a cycle: {0}.', listOf(items)),
};

// English: these answer an agent's claim. The person sees only how the queue stands.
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
