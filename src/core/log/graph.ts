import type { Entry } from './events';

/**
 * The events that descend from these roots through known parents alone, parents first. The order depends only on
 * ids, and keeps each unbranched stretch together.
 */
export function inOrder(entries: ReadonlyMap<string, Entry>, roots: readonly Entry[]): Entry[] {
  const children = new Map<string, Entry[]>();
  const waitingFor = new Map<Entry, number>();
  for (const entry of entries.values()) {
    const parents = new Set(entry.parents);
    waitingFor.set(entry, parents.size);
    for (const parent of parents) {
      const known = children.get(parent);
      if (known) known.push(entry);
      else children.set(parent, [entry]);
    }
  }
  const lastIdFirst = (a: Entry, b: Entry): number => (a.id < b.id ? 1 : -1);
  const ready = roots.toSorted(lastIdFirst);
  const ordered: Entry[] = [];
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
export function ancestorIds(ordered: readonly Entry[], later: readonly Entry[]): Set<string> {
  const ids = new Set(later.flatMap((entry) => entry.parents));
  for (const entry of ordered.toReversed()) {
    if (ids.has(entry.id)) for (const parent of entry.parents) ids.add(parent);
  }
  return ids;
}

export function descendants(ordered: readonly Entry[], earlier: readonly Entry[]): Entry[] {
  const ids = new Set(earlier.map((entry) => entry.id));
  return ordered.filter((entry) => entry.parents.some((parent) => ids.has(parent)) && ids.add(entry.id));
}

/** Those of `some` that no other of them comes after. */
export function latest(ordered: readonly Entry[], some: readonly Entry[]): Entry[] {
  const earlier = ancestorIds(ordered, some);
  return some.filter((entry) => !earlier.has(entry.id));
}
