// The changes that a person has confirmed for an item, over its whole life.
import type { Confirmed } from './events';
import { ancestorIds, descendants, inOrder } from './graph';
import { readHistory, type Witnesses } from './history';
import type { Log } from './lines';
import { type ItemState, scopeOf } from './state';
import { isDone, undoneIds } from './trail';

/** It names no change where an earlier Gateboard wrote it, or a clone that held none. */
export interface Done extends Partial<Confirmed> {
  id: string;
  /** As it was approved and granted by then. Missing where nothing was approved. */
  scope?: string[];
  /** The done for which this `landed` stands. Between them they allow one commit. */
  of?: string;
}

/** `state` is that of the whole log. A done that was undone, or lost to another decision, confirms nothing. */
export function donesIn(log: Log, state: ItemState, witnesses: Witnesses): Done[] {
  const ordered = inOrder(
    log.entries,
    [...log.entries.values()].filter(({ parents }) => !parents.length),
  );
  const undone = undoneIds(state.trail);
  const standing = state.trail.filter((event) => isDone(event) && !undone.includes(event.id));
  return ordered.flatMap((event): Done[] => {
    if (event.type !== 'landed' && !(event.type === 'moved' && isDone(event))) return [];
    if (undone.includes(event.id)) return [];
    const earlier = ancestorIds(ordered, [event]);
    const later = descendants(ordered, [event]);
    if (later.some(({ type, data }) => type === 'undone' && data.decision === event.id && !state.trail.includes(event)))
      return [];
    // Of two people who confirm at the same time, the trail holds only one.
    const agrees = standing.some((other) => !earlier.has(other.id) && !later.includes(other));
    if (!state.trail.includes(event) && !agrees) return [];
    const entries = new Map([...log.entries].filter(([id]) => id === event.id || earlier.has(id)));
    const { trail, contract, granted } = readHistory({ entries, damaged: [] }, witnesses).state;
    if (trail.at(-1) !== event) return [];
    const of = event.type === 'landed' ? trail.findLast(isDone)?.id : undefined;
    return [{ ...event.data, id: event.id, scope: contract && scopeOf(contract, granted), of }];
  });
}
