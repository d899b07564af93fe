// Why a dispatcher has nothing left to start, and what each remaining item waits on.
import type { Card } from '../../core/card';
import { type Cards, type Queue, waitsOn } from '../../core/queue';
import type { RunKind } from '../../core/states';
import { listOf, preview } from '../../core/text';
import type { SummaryEntry } from '../../core/views/queue';
import { describeUnclaimable, NEXT_AFTER } from '../../core/wording/dispatching';
import { describeStanding } from '../../core/wording/queue';
import type { Board } from '../../store/board';
import { canBeStoodOn } from '../stack/beneath';
import type { Ending } from './summary';

export type Queues = Map<RunKind, Queue>;

/** Why a dispatcher leaves a ready item alone. */
export interface PassedOver {
  state: 'waiting-on-dependencies' | 'waiting-on-you';
  text: string;
  log?: string;
}

const MOST_PRESSING_FIRST = ['paused', 'waiting-on-you', 'waiting-on-dependencies', 'empty'] as const;

export function endingOf(queues: Queues, passedOver: ReadonlyMap<string, PassedOver>): Ending {
  const standings = [...queues.values()].map(({ state, message, ready }): Pick<Queue, 'state' | 'message'> => {
    if (state !== 'ready') return { state, message };
    const ids = ready.map(({ id }) => id);
    const stuck = ids.filter((id) => passedOver.get(id)?.state !== 'waiting-on-dependencies');
    if (stuck.length) return { state: 'waiting-on-you', message: describeUnclaimable(stuck) };
    const standing = { state: 'waiting-on-dependencies', blocked: ids } as const;
    return { state: standing.state, message: describeStanding(standing) };
  });
  const state = MOST_PRESSING_FIRST.find((one) => standings.some((standing) => standing.state === one)) ?? 'empty';
  const messages = new Set(standings.flatMap((standing) => (standing.state === state ? standing.message : [])));
  const message =
    state === 'empty' && queues.size > 1
      ? `The queue is empty: nothing is ready to ${[...queues.keys()].join(', ')}.`
      : [...messages].join(' ');
  return {
    state,
    message,
    next: NEXT_AFTER[state],
    problems: [...queues.values()].flatMap(({ problems }) => problems),
  };
}

export function stillWaiting(
  board: Board,
  all: Cards,
  queues: Queues,
  passedOver: ReadonlyMap<string, PassedOver>,
): SummaryEntry[] {
  const entries = new Map<string, SummaryEntry>();
  const add = ({ id, title }: Card, text: string, log?: string): void =>
    void entries.set(id, entries.get(id) ?? { item: id, title: preview(title, 100), text, log });
  for (const [kind, { ready, standing }] of queues) {
    for (const card of ready)
      add(card, passedOver.get(card.id)?.text ?? `Ready to ${kind}.`, passedOver.get(card.id)?.log);
    for (const card of all.cards())
      if (card.readyFor === kind)
        add(card, `It waits on ${listOf(waitsOn(card, all, (id) => canBeStoodOn(board, id))) || 'its dependencies'}.`);
    for (const card of standing.state === 'waiting-on-you' ? standing.stuck.flatMap((id) => all.card(id) ?? []) : [])
      add(card, `It waits on you. ${card.needs.find((need) => need.kind !== 'review')?.text ?? ''}`.trim());
  }
  return [...entries.values()];
}
