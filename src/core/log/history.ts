import { LOG_FILE } from '../item-files';
import { inEnglish } from '../language';
import { type Problem, problemAt } from '../problems';
import { isClosed } from '../states';
import type { Reason } from '../wording/reasons';
import { describeEvent } from './describe';
import { isDecision } from './events';
import type { LoggedEvent, Seal } from './events';
import { fold } from './fold';
import { inOrder, latest } from './graph';
import type { Log } from './lines';
import type { ItemState } from './state';

export interface Witnesses {
  /** The item's folder name. */
  item: string;
  verifies(id: string, seal: Seal): boolean;
  trusts(key: string): boolean;
  /** Whether the key is retired, and this event is not among those that stay good. */
  voids?(key: string, id: string): boolean;
  /** Whether another folder, of this name, holds this event. It tells a copied log from a renamed one. */
  holds(item: string, eventId: string): boolean;
}

export interface History {
  state: ItemState;
  /** The parents of the next event. Never a void event, so deleting a forged line strands nothing. */
  heads: string[];
  problems: Problem[];
  /** Keys whose good seals are in this log, and that this clone does not trust. */
  untrustedKeys: string[];
  /** Events that follow a line which was changed or lost. With any, `state` may be an earlier one than the true one. */
  stranded: string[];
}

export const FOREIGN_EVENTS = 'foreign-events';
const MOST_FORGERIES_LISTED = 20;

function rootsOf(log: Log): Extract<LoggedEvent, { type: 'created' }>[] {
  return [...log.entries.values()].flatMap((entry) =>
    entry.type === 'created' && !entry.parents.length ? [entry] : [],
  );
}

function outside(log: Log, some: readonly LoggedEvent[]): LoggedEvent[] {
  if (some.length === log.entries.size) return [];
  const inside = new Set(some);
  return [...log.entries.values()].filter((entry) => !inside.has(entry));
}

function ownRoots(log: Log, witnesses: Witnesses): LoggedEvent[] {
  const roots = rootsOf(log);
  const named = roots.filter((root) => root.data.item === witnesses.item);
  if (named.length) return named;
  const renamed = roots.filter((root) => !witnesses.holds(root.data.item, root.id));
  return new Set(renamed.map((root) => root.data.item)).size === 1 ? renamed : [];
}

function sealProblem(entry: LoggedEvent, goodSeals: readonly Seal[], isRetired: boolean): Problem {
  const claim = `${entry.actor.name} ${inEnglish(() => describeEvent(entry).what)}`;
  const reason: Reason = goodSeals.length
    ? { kind: isRetired ? 'retiredSeal' : 'untrustedSeal', claim, by: entry.actor.name }
    : { kind: 'forgedSeal', claim, isSealed: entry.seals.length > 0 };
  return problemAt(LOG_FILE, entry.line, reason);
}

function strangersProblem(strangers: readonly LoggedEvent[]): Problem {
  return problemAt(LOG_FILE, strangers[0]?.line, { kind: 'foreignEvents', events: strangers.length });
}

/**
 * An event's id binds its ancestors. So where a log ends in the decision that closed the item, a good seal on that one
 * proves that a person closed it, whatever became of the seals on the moves and approvals before. These are their ids.
 */
export function vouchedFor({ state, heads, problems }: History): string[] {
  const last = state.trail.at(-1);
  const closes = (last?.type === 'moved' || last?.type === 'landed') && isClosed(state.status);
  if (!closes || problems.length || heads.length > 1 || heads[0] !== last.id) return [];
  const earlier = state.trail.slice(0, -1).filter(({ type }) => type === 'moved' || type === 'approved');
  return earlier.map(({ id }) => id);
}

export function readHistory(log: Log, witnesses: Witnesses): History {
  const ordered = inOrder(log.entries, ownRoots(log, witnesses));
  const problems = [...log.damaged];
  const untrusted = new Set<string>();
  const { state, legal } = fold(ordered, (entry) => {
    if (!isDecision(entry)) return true;
    const good = entry.seals.filter((seal) => witnesses.verifies(entry.id, seal));
    const live = good.filter((seal) => !witnesses.voids?.(seal.key, entry.id));
    if (live.some((seal) => witnesses.trusts(seal.key))) return true;
    for (const seal of live) untrusted.add(seal.key);
    if (problems.length < log.damaged.length + MOST_FORGERIES_LISTED)
      problems.push(sealProblem(entry, good, !live.length));
    return false;
  });
  const strangers = outside(log, ordered);
  if (strangers.length) problems.push(strangersProblem(strangers));
  const stranded = strangers.length ? outside(log, inOrder(log.entries, rootsOf(log))).map(({ id }) => id) : [];
  const heads = latest(ordered, [...legal]).map((entry) => entry.id);
  return { state, heads: heads.sort(), problems, untrustedKeys: [...untrusted], stranded };
}
