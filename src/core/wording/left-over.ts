// Why a dispatcher waits or has ended, and why it left an item. Its summary keeps these reasons.
import type { NeedReason } from '../card';
import { agentOr, sentences, t } from '../language';
import type { Standing } from '../queue';
import type { RunKind } from '../states';
import { listOf } from '../text';
import { describeNeed } from './needs';
import { describeOnBranches, describeStanding } from './queue';
import type { Wording } from './words';

/** How one of its queues stands when nothing is left to start. */
export type LastStanding = Standing | { state: 'waiting-on-you'; unclaimable: readonly string[] };

const NEXT_AFTER = {
  empty: (): string => t('Look under Needs you on the board for what there is to review.'),
  'waiting-on-dependencies': (): string => t('Look at those dependencies on the board, and run this again.'),
  'waiting-on-you': (): string => t('Look under Needs you on the board, and run this again.'),
  paused: (): string => t('Run this again when the queue can go on.'),
};

const goOn = (): string => t('Run this again to go on. Unfinished work is kept.');

export function describeOutage(agent: string): string {
  return t(
    'The queue has stopped, since one worker of {0} after another ended without working. What has not been done stays ready.',
    agent,
  );
}

export function describeUnclaimable(items: readonly string[]): string {
  return t('The queue is waiting on you: no worker could claim {0}.', listOf(items));
}

function describeLast(standing: LastStanding): string {
  return 'unclaimable' in standing ? describeUnclaimable(standing.unclaimable) : describeStanding(standing);
}

export const LEFT_OVER = {
  queueEnded: ({ state, standings }: { state: keyof typeof NEXT_AFTER; standings: readonly LastStanding[] }) => ({
    code: state,
    message: sentences(...new Set(standings.map(describeLast))),
    next: NEXT_AFTER[state](),
  }),
  queuesEmpty: ({ kinds, elsewhere }: { kinds: readonly RunKind[]; elsewhere?: readonly string[] }) => ({
    code: 'empty',
    message: sentences(
      agentOr(
        `The queue is empty: nothing is ready to ${kinds.join(', ')}.`,
        t('The queue is empty: nothing is ready.'),
      ),
      describeOnBranches(elsewhere),
    ),
    next: NEXT_AFTER.empty(),
  }),
  queueInterrupted: () => ({ code: 'cancelled', message: t('Interrupted.'), next: goOn() }),
  dispatcherKilled: ({ pid }: { pid: number }) => ({
    code: 'cancelled',
    message: t('The dispatcher (process {0}) was killed.', pid),
    next: goOn(),
  }),
  outage: ({ agent }: { agent: string }) => ({
    code: 'no-agent',
    message: describeOutage(agent),
    next: t('Check that the agent is logged in, within its limits and connected, and run this again.'),
  }),
  othersImplementing: ({ items }: { items: readonly string[] }) => ({
    code: 'busy',
    message: t('Another agent is implementing {0}.', listOf(items)),
    next: t('Wait for it to end, or stop it.'),
  }),
  leftReady: ({ runKind }: { runKind: RunKind }) => ({
    code: 'ready',
    message: { plan: t('Ready to plan.'), implement: t('Ready to implement.'), verify: t('Ready to verify.') }[runKind],
    next: goOn(),
  }),
  waitsOnItems: ({ names }: { names: readonly string[] }) => ({
    code: 'waiting-on-dependencies',
    message: names.length ? t('It waits on {0}.', listOf(names)) : t('It waits on its dependencies.'),
    next: NEXT_AFTER['waiting-on-dependencies'](),
  }),
  waitsOnYou: ({ need }: { need?: NeedReason }) => ({
    code: 'waiting-on-you',
    message: sentences(t('It waits on you.'), need && describeNeed(need)),
    next: NEXT_AFTER['waiting-on-you'](),
  }),
  workerDismissed: () => ({ code: 'waiting-on-you', message: t('You ended its worker.'), next: goOn() }),
  tooManyWorkers: ({ starts }: { starts: number }) => ({
    code: 'waiting-on-you',
    message: t('It has had {0} workers.', starts),
    next: goOn(),
  }),
} satisfies Wording;
