// Needs you as a round: from one item that waits straight to the next.
import type { Card, Need } from '../card';

export type NeedSheet = 'details' | 'approval' | 'review' | 'hold';

export interface Stop {
  id: string;
  sheet: NeedSheet;
  /** A review whose change cannot land as things stand. */
  blocked: boolean;
}

export interface Morning {
  /** The start of Needs you, whatever is searched for or folded. */
  stops: Stop[];
  total: number;
  hasChat: boolean;
}

/** The sheet of whatever the card waits for. */
export function sheetFor({ needs }: Pick<Card, 'needs'>): NeedSheet {
  const waitsFor = (...kinds: Need['kind'][]): boolean => needs.some((need) => kinds.includes(need.kind));
  if (waitsFor('question')) return 'hold';
  if (waitsFor('review')) return 'review';
  return waitsFor('plan', 'changed') ? 'approval' : 'details';
}

/** Round and round. From an item that waits for nothing, the first or the last. */
export function stopBeside(stops: readonly Stop[], id: string | undefined, step: 1 | -1): Stop | undefined {
  const at = stops.findIndex((stop) => stop.id === id);
  return stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length);
}

/** Where to go once `id` is decided. `earlier` is the order in which it still stood. */
export function stopAfter(stops: readonly Stop[], id: string, earlier: readonly Stop[]): Stop | undefined {
  const passed = new Set(earlier.slice(0, earlier.findIndex((stop) => stop.id === id) + 1).map((stop) => stop.id));
  const round = [...stops.filter((stop) => !passed.has(stop.id)), ...stops.filter((stop) => passed.has(stop.id))];
  return round.find((stop) => !stop.blocked) ?? round[0];
}
