// Work that ended on another branch. A finish is an implementer's report, or a person's move to done. It keeps agents
// from an item here for as long as it stands there, and the item's log here does not account for it.
import type { Card } from './card';
import { compareText } from './lists';
import type { LoggedEvent } from './log/events';
import type { ItemState, Stamp } from './log/state';
import { implementingRuns, isDone, undoneIds } from './log/trail';
import { isClosed } from './states';

/** What a card says of it. */
export interface Elsewhere extends Stamp {
  event: string;
  state: 'reported' | 'done';
  /** As git abbreviates it, such as `origin/main`. */
  branch: string;
  /** The branch was deleted or rewritten, and no other holds the event. */
  gone?: true;
}

/** A finish as one log has it. */
export interface Finish extends Stamp, Pick<Elsewhere, 'event' | 'state'> {
  item: string;
  /** The run whose work it is. */
  run?: string;
  /** False once it was sent back, withdrawn, confirmed or reopened. */
  stands: boolean;
  /** How many decisions and withdrawals that log holds. Of two logs with the event, the further one has the say. */
  progress: number;
}

/** `ref` holds it, or did until `goneAt`. */
export interface KnownFinish extends Finish {
  ref: string;
  goneAt?: number;
}

export function finishesAmong(events: readonly LoggedEvent[]): LoggedEvent[] {
  const runs = implementingRuns(events);
  return events.filter((event) => (event.type === 'reported' ? runs.includes(event.data.run) : isDone(event)));
}

/**
 * The finishes that a log here has dealt with: its own, and those that the person disregarded. A send-back or a
 * reopening here also answers for the same run's finish elsewhere, which it names as `state:run`.
 */
export function accountedFor({ status, trail }: ItemState): string[] | undefined {
  if (isClosed(status)) return undefined;
  const undone = undoneIds(trail);
  const marks = finishesAmong(trail).map(({ id }) => id);
  let [runs, wasDone] = [[] as string[], false];
  for (const { type, data } of trail.filter(({ id }) => !undone.includes(id))) {
    if (type === 'disregarded') marks.push(...data.events);
    if (type === 'claimed' && data.for === 'implement') runs.push(data.run);
    if (type !== 'moved') continue;
    if (data.to === 'planned') {
      marks.push(...runs.flatMap((run) => (wasDone ? [`reported:${run}`, `done:${run}`] : `reported:${run}`)));
      runs = [];
    }
    wasDone = data.to === 'done';
  }
  return marks.length ? marks : undefined;
}

export function shortRef(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes)\//, '');
}

/** The branch that Put on a branch makes. */
export function branchFor(item: string): string {
  return `gateboard/${item.replace(/[^\w-]+/g, '-')}`;
}

export function isBranchFor(item: string, ref: string): boolean {
  return ref.endsWith(`/${branchFor(item)}`);
}

/** By the usual names, here or on a remote. */
export function isMainLine(ref: string): boolean {
  return /^refs\/(heads|remotes\/[^/]+)\/(main|master|trunk|develop)$/.test(ref);
}

/** Of the branches that hold a finish, the one to name: a main line, then the item's own, then the shortest. */
export function betterRef(item: string, a: string, b: string): string {
  const rank = (ref: string): number => (isMainLine(ref) ? 0 : isBranchFor(item, ref) ? 1 : 2);
  return (rank(a) - rank(b) || a.length - b.length || compareText(a, b)) < 0 ? a : b;
}

/** `known` are one item's. Done goes before reported, and a branch that exists before one that is gone. */
export function elsewhereAmong(
  known: readonly KnownFinish[],
  { status, accountsFor = [] }: Pick<Card, 'status' | 'accountsFor'>,
): Elsewhere | undefined {
  if (isClosed(status)) return undefined;
  const rank = ({ goneAt, state }: KnownFinish): number => (goneAt ? 2 : 0) + (state === 'done' ? 0 : 1);
  const [first] = known
    .filter(({ stands, event }) => stands && !accountsFor.includes(event))
    .filter(({ state, run }) => !accountsFor.includes(`${state}:${run}`))
    .sort((a, b) => rank(a) - rank(b) || compareText(a.event, b.event));
  if (!first) return undefined;
  const { event, state, by, at, ref, goneAt } = first;
  return { event, state, by, at, branch: shortRef(ref), gone: goneAt ? true : undefined };
}

export function withElsewhere(card: Card, elsewhere: Elsewhere | undefined): Card {
  return elsewhere ? { ...card, elsewhere, readyFor: undefined } : card;
}
