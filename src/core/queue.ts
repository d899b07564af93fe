// The one rule for what runs next. `claim`, `batch` and the board all ask it.
import { compareCards, hasNeed, needBesidesReview } from './card';
import type { Card } from './card';
import { matchIds } from './ids';
import { TAKES_FROM } from './states';
import type { RunKind } from './states';
import type { QueueView } from './views/queue';
import { DEPENDENCY_FLAWS, describeStanding } from './wording/queue';

export interface Cards {
  card(id: string): Card | undefined;
  /** The same list, until a card changes. */
  cards(): readonly Card[];
}

/** An implementation that is in the way. `jobs` is the clone's limit where that is reached, and not just the tree taken. */
export interface Busy {
  state: 'busy';
  agent: string;
  item: string;
  jobs?: number;
}

export type Standing =
  | { state: 'paused' }
  | Busy
  | { state: 'ready'; runKind: RunKind; items: number }
  | { state: 'waiting-on-you'; stuck: string[]; blocked: string[] }
  | { state: 'waiting-on-dependencies'; blocked: string[] }
  /** `claimed` would be ready, but other clones hold them. `elsewhere` are reported or done on other branches. */
  | { state: 'empty'; runKind: RunKind; claimed?: string[]; elsewhere?: string[] };

export interface Queue extends Pick<QueueView, 'state' | 'message' | 'problems'> {
  /** What `state` and `message` follow from. */
  standing: Standing;
  ready: Card[];
}

/** By an id as item.md spells it. */
export function findCard(all: Cards, name: string): Card | undefined {
  const exact = all.card(name) ?? all.card(name.toUpperCase());
  if (exact) return exact;
  const ids = all.cards().map((card) => card.id);
  const [id, another] = matchIds(name, ids);
  return id && !another ? all.card(id) : undefined;
}

/** `canBeStoodOn` tells of a reported item whether another can start on top of its change. */
export function waitsOn(card: Card, all: Cards, canBeStoodOn: (id: string) => boolean): string[] {
  return card.dependsOn.filter((name) => {
    const { id, status, needs, away } = findCard(all, name) ?? {};
    if (id && away) return !canBeStoodOn(id);
    return status !== 'done' && !(id && needs?.some(({ kind }) => kind === 'review') && canBeStoodOn(id));
  });
}

/** Dependencies that can never be done as they stand, on the way from these cards. */
export function dependencyProblems(from: readonly Card[], all: Cards): string[] {
  const problems: string[] = [];
  const finished = new Set<Card>();
  for (const start of from) {
    const path = finished.has(start) ? [] : [{ card: start, left: [...start.dependsOn] }];
    const onPath = new Set([start]);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const name = top.left.shift();
      if (name === undefined) {
        finished.add(top.card);
        onPath.delete(top.card);
        path.pop();
        continue;
      }
      const card = findCard(all, name);
      if (!card) problems.push(DEPENDENCY_FLAWS.missing(top.card.id, name));
      else if (card.status === 'dropped') problems.push(DEPENDENCY_FLAWS.dropped(top.card.id, card.id));
      else if (onPath.has(card)) {
        const cycle = path.slice(path.findIndex((step) => step.card === card)).map((step) => step.card.id);
        problems.push(DEPENDENCY_FLAWS.cycle(cycle));
      } else if (card.status !== 'done' && !finished.has(card)) {
        onPath.add(card);
        path.push({ card, left: [...card.dependsOn] });
      }
    }
  }
  return problems;
}

/** A finished plan or report is the end of a run, not something that holds the queue up. */
export function isStuck(card: Card, kind: RunKind): boolean {
  const reported = hasNeed(card, 'review');
  const inQueue = {
    plan: card.status === 'accepted' && !hasNeed(card, 'plan'),
    implement: card.status === 'planned' || (card.status === 'in-progress' && !reported),
    verify: card.status === 'in-progress' && reported,
  }[kind];
  return inQueue && !card.readyFor && needBesidesReview(card) !== undefined;
}

/** `paused` and `busy` say why nothing may start now, whatever is ready. `isClaimed` tells what another clone holds. */
export function queueOf(
  all: Cards,
  kind: RunKind,
  canBeStoodOn: (id: string) => boolean,
  stops: { paused?: boolean; busy?: Busy; isClaimed?: (id: string) => unknown } = {},
): Queue {
  const cards = all.cards();
  const inLine = cards.filter((card) => card.readyFor === kind && card.status === TAKES_FROM[kind]).sort(compareCards);
  const claimed = new Set(inLine.filter(({ id }) => stops.isClaimed?.(id)));
  const candidates = inLine.filter((card) => !claimed.has(card));
  const blocked = new Set(
    kind === 'implement' ? candidates.filter((card) => waitsOn(card, all, canBeStoodOn).length) : [],
  );
  const ready = candidates.filter((card) => !blocked.has(card));
  const problems = dependencyProblems([...blocked], all).slice(0, 20);
  const queue = (standing: Standing): Queue => ({
    standing,
    state: standing.state,
    message: describeStanding(standing),
    ready,
    problems,
  });
  if (stops.paused) return queue({ state: 'paused' });
  if (stops.busy) return queue(stops.busy);
  if (ready.length) return queue({ state: 'ready', runKind: kind, items: ready.length });
  const stuck = cards.filter((card) => isStuck(card, kind)).map((card) => card.id);
  const blockedIds = [...blocked].map((card) => card.id);
  if (stuck.length) return queue({ state: 'waiting-on-you', stuck, blocked: blockedIds });
  if (blocked.size) return queue({ state: 'waiting-on-dependencies', blocked: blockedIds });
  const elsewhere = cards.filter((card) => card.elsewhere && card.status === TAKES_FROM[kind]).map(({ id }) => id);
  return queue({
    state: 'empty',
    runKind: kind,
    ...(claimed.size > 0 && { claimed: [...claimed].map(({ id }) => id) }),
    ...(elsewhere.length > 0 && { elsewhere }),
  });
}
