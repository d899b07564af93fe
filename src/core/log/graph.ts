import type { LoggedEvent } from './events';

/**
 * The events that descend from these roots through known parents alone, parents first. The order depends only on
 * ids, and keeps each unbranched stretch together.
 */
export function inOrder(entries: ReadonlyMap<string, LoggedEvent>, roots: readonly LoggedEvent[]): LoggedEvent[] {
  const children = new Map<string, LoggedEvent[]>();
  const waitingFor = new Map<LoggedEvent, number>();
  for (const entry of entries.values()) {
    const parents = new Set(entry.parents);
    waitingFor.set(entry, parents.size);
    for (const parent of parents) {
      const known = children.get(parent);
      if (known) known.push(entry);
      else children.set(parent, [entry]);
    }
  }
  const lastIdFirst = (a: LoggedEvent, b: LoggedEvent): number => (a.id < b.id ? 1 : -1);
  const ready = roots.toSorted(lastIdFirst);
  const ordered: LoggedEvent[] = [];
  for (let entry = ready.pop(); entry; entry = ready.pop()) {
    ordered.push(entry);
    for (const child of children.get(entry.id)?.sort(lastIdFirst) ?? []) {
      const left = (waitingFor.get(child) ?? 0) - 1;
      waitingFor.set(child, left);
      if (!left) ready.push(child);
    }
  }
  return ordered;
}

/** The ids of all that comes before any of `later`. `ordered` has parents first. */
export function ancestorIds(ordered: readonly LoggedEvent[], later: readonly LoggedEvent[]): Set<string> {
  const ids = new Set(later.flatMap((entry) => entry.parents));
  for (const entry of ordered.toReversed()) {
    if (ids.has(entry.id)) for (const parent of entry.parents) ids.add(parent);
  }
  return ids;
}

export function descendants(ordered: readonly LoggedEvent[], earlier: readonly LoggedEvent[]): LoggedEvent[] {
  const ids = new Set(earlier.map((entry) => entry.id));
  return ordered.filter((entry) => entry.parents.some((parent) => ids.has(parent)) && ids.add(entry.id));
}

/** Those of `some` that no other of them comes after. */
export function latest(ordered: readonly LoggedEvent[], some: readonly LoggedEvent[]): LoggedEvent[] {
  const earlier = ancestorIds(ordered, some);
  return some.filter((entry) => !earlier.has(entry.id));
}
