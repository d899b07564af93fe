// Why a dispatcher has nothing left to start, and what each remaining item waits on.
import { needBesidesReview } from '../../core/card';
import type { Card } from '../../core/card';
import { type Cards, type Queue, waitsOn } from '../../core/queue';
import type { RunKind } from '../../core/states';
import { preview } from '../../core/text';
import type { SummaryEntry } from '../../core/views/queue';
import type { LastStanding } from '../../core/wording/left-over';
import type { Reason } from '../../core/wording/reasons';
import type { Board } from '../../store/board';
import { claimsElsewhere } from '../sharing/standing';
import { canBeStoodOn } from '../stack/beneath';
import { type Ending, endingFor, textFor } from './summary';

export type Queues = Map<RunKind, Queue>;

/** Why a dispatcher leaves a ready item alone. */
export interface PassedOver extends Pick<SummaryEntry, 'text' | 'wordedFrom' | 'log'> {
  state: 'waiting-on-dependencies' | 'waiting-on-you';
}

const MOST_PRESSING_FIRST = ['paused', 'waiting-on-you', 'waiting-on-dependencies', 'empty'] as const;

export function endingOf(queues: Queues, passedOver: ReadonlyMap<string, PassedOver>): Ending {
  const all = [...queues.values()].map(({ standing, ready }): LastStanding => {
    if (standing.state !== 'ready') return standing;
    const ids = ready.map(({ id }) => id);
    const unclaimable = ids.filter((id) => passedOver.get(id)?.state !== 'waiting-on-dependencies');
    return unclaimable.length
      ? { state: 'waiting-on-you', unclaimable }
      : { state: 'waiting-on-dependencies', blocked: ids };
  });
  const state = MOST_PRESSING_FIRST.find((one) => all.some((standing) => standing.state === one)) ?? 'empty';
  const elsewhere = all.flatMap((standing) => (standing.state === 'empty' && standing.elsewhere) || []);
  const reason: Reason =
    state === 'empty' && queues.size > 1
      ? { kind: 'queuesEmpty', kinds: [...queues.keys()], elsewhere }
      : { kind: 'queueEnded', state, standings: all.filter((standing) => standing.state === state) };
  return endingFor(
    state,
    reason,
    [...queues.values()].flatMap(({ problems }) => problems),
  );
}

export function stillWaiting(
  board: Board,
  all: Cards,
  queues: Queues,
  passedOver: ReadonlyMap<string, PassedOver>,
): SummaryEntry[] {
  const entries = new Map<string, SummaryEntry>();
  const add = ({ id, title }: Card, { text, wordedFrom, log }: Omit<PassedOver, 'state'>): void =>
    void entries.set(id, entries.get(id) ?? { item: id, title: preview(title, 100), text, wordedFrom, log });
  const namesBefore = (card: Card): string[] => waitsOn(card, all, (id) => canBeStoodOn(board, id));
  for (const [kind, { ready, standing }] of queues) {
    for (const card of ready) add(card, passedOver.get(card.id) ?? textFor({ kind: 'leftReady', runKind: kind }));
    const whyClaimed = claimsElsewhere(board, kind);
    for (const card of all.cards())
      if (card.readyFor === kind)
        add(card, textFor(whyClaimed(card.id)?.reason ?? { kind: 'waitsOnItems', names: namesBefore(card) }));
    for (const card of standing.state === 'waiting-on-you' ? standing.stuck.flatMap((id) => all.card(id) ?? []) : [])
      add(card, textFor({ kind: 'waitsOnYou', need: needBesidesReview(card) }));
  }
  return [...entries.values()];
}
