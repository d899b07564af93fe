// Needs you as a round: from one item that waits straight to the next.
import type { Need } from '../card';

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

/** The ids of all that has waited since the person began. What is decided keeps its place, so that "2 of 5" follows "1 of 5". */
export type Round = readonly string[];

/** The sheet of whatever the card waits for. */
export function sheetFor({ needs }: { needs: readonly Pick<Need, 'kind'>[] }): NeedSheet {
  const waitsFor = (...kinds: Need['kind'][]): boolean => needs.some((need) => kinds.includes(need.kind));
  if (waitsFor('question')) return 'hold';
  if (waitsFor('review')) return 'review';
  return waitsFor('plan', 'changed') ? 'approval' : 'details';
}

/** What has come since joins at the end. */
export function roundWith(round: Round, stops: readonly Stop[]): Round {
  return [...new Set([...round, ...stops.map(({ id }) => id)])];
}

/** Those that still wait, going round from `id`, which comes last. From outside the round, they are as they stand. */
function onFrom(round: Round, stops: readonly Stop[], id: string | undefined): Stop[] {
  const waiting = new Map(stops.map((stop) => [stop.id, stop]));
  const start = round.findIndex((each) => each === id) + 1;
  return [...round.slice(start), ...round.slice(0, start)].flatMap((each) => waiting.get(each) ?? []);
}

export function stopBeside(
  round: Round,
  stops: readonly Stop[],
  id: string | undefined,
  step: 1 | -1,
): Stop | undefined {
  const others = onFrom(round, stops, id).filter((stop) => stop.id !== id);
  return others.at(step > 0 ? 0 : -1);
}

/** Where to go once `id` is decided: nowhere else while it waits for more, and last to what cannot land. */
export function stopAfter(round: Round, stops: readonly Stop[], id: string): Stop | undefined {
  const ahead = onFrom(round, stops, id);
  return ahead.find((stop) => stop.id === id) ?? ahead.find((stop) => !stop.blocked) ?? ahead[0];
}
