// What stands on what. An item may be made on top of changes that have not landed: those of its dependencies, and those
// with which it conflicted. Its record names them, and all else here follows from the records and the logs, without git.
import type { Shifts } from '../../core/changes';
import type { Item } from '../../core/item';
import type { Beneath } from '../../core/views/review';
import type { Board } from '../../store/board';
import { findItem, loadItem } from '../../store/item';
import { changeToLand, type Footing, readWork, updateWork, type Work, works } from '../change/work';

type Fate = Beneath['state'] | 'landed';

/** A change that was passed over, as by Mark done, is as good as dropped. */
export function fateOf(board: Board, id: string): Fate {
  const work = readWork(board, id);
  if (work.landed) return 'landed';
  const item = loadItem(board, id);
  const { status = 'dropped', report } = item?.history.state ?? {};
  const isHeld = item && changeToLand(item, work) !== undefined;
  if (status === 'dropped') return status;
  // Nothing is built or tried on another clone's change unasked, so all waits for its merge.
  if (work.report?.fetched) return 'sent-back';
  if (status === 'done' && isHeld && item.away) return 'reported';
  if (status === 'done') return isHeld && work.site ? 'uncommitted' : 'dropped';
  return report && isHeld ? 'reported' : 'sent-back';
}

export function isToLand(fate: Fate): boolean {
  return fate === 'reported' || fate === 'uncommitted';
}

export function namesBeneath({ standsOn = [] }: Work): string[] {
  return standsOn.map(({ item }) => item);
}

/** These items and all that they stand on, lowest first, but for what has landed. */
export function withAllBeneath(board: Board, ids: readonly string[], above?: string): Beneath[] {
  const seen = new Set([above]);
  const visit = (id: string): Beneath[] => {
    if (seen.has(id)) return [];
    seen.add(id);
    const state = fateOf(board, id);
    if (state === 'landed') return [];
    return [...(state === 'dropped' ? [] : namesBeneath(readWork(board, id)).flatMap(visit)), { id, state }];
  };
  return ids.flatMap(visit);
}

export function beneathOf(board: Board, work: Work): Beneath[] {
  return work.landed ? [] : withAllBeneath(board, namesBeneath(work), work.item);
}

export function waitsForWorker(beneath: readonly Beneath[]): boolean {
  return beneath.some(({ state }) => state === 'sent-back');
}

/** Whether this clone holds the item's finished change, and all that it stands on. */
export function canBeStoodOn(board: Board, id: string): boolean {
  return isToLand(fateOf(board, id)) && !waitsForWorker(withAllBeneath(board, [id]));
}

export function dependenciesOf(board: Board, item: Item): string[] {
  return (item.history.state.contract?.dependsOn ?? []).flatMap((name) => findItem(board, name)?.id ?? []);
}

/** What a new run of the item starts on top of. */
export function footingFor(board: Board, item: Item): string[] {
  const work = readWork(board, item.id);
  return [...new Set([...dependenciesOf(board, item), ...(work.landed ? [] : namesBeneath(work))])].filter((id) =>
    canBeStoodOn(board, id),
  );
}

export function shiftsBeneath(board: Board, { standsOn = [] }: Work): Shifts {
  const shifts: Shifts = { changed: [], dropped: [] };
  for (const { item, head } of standsOn) {
    const isDropped = fateOf(board, item) === 'dropped';
    const now = isDropped ? '' : readWork(board, item).change?.head;
    if (now !== head) shifts[isDropped ? 'dropped' : 'changed'].push(item);
  }
  return shifts;
}

/** Those that it stands on, and whose change is no longer the one that it was made on. */
export function shiftedBeneath(board: Board, work: Work): string[] {
  const { changed, dropped } = shiftsBeneath(board, work);
  return [...changed, ...dropped];
}

interface InOrder {
  work: Work;
  beneath: Beneath[];
}

/**
 * The finished changes in the order in which they land: each report was tried on top of the earlier ones. One that waits
 * for a worker to finish what it stands on comes last.
 */
export function landingOrder(board: Board): InOrder[] {
  const finished = works.all(board).filter((work) => work.report && isToLand(fateOf(board, work.item)));
  const times = new Map(finished.map(({ item }) => [item, loadItem(board, item)?.history.state.report?.at ?? '']));
  const placed = finished.map((work) => {
    const beneath = beneathOf(board, work);
    const latest = [work.item, ...beneath.map(({ id }) => id)].map((id) => Date.parse(times.get(id) ?? '') || 0);
    return { work, beneath, waits: Number(waitsForWorker(beneath)), at: Math.max(...latest) };
  });
  return placed.sort((a, b) => a.waits - b.waits || a.at - b.at || a.beneath.length - b.beneath.length);
}

/** What stood on the change as it has landed stands on the branch now, whatever becomes of the item. Needs the lock on changes. */
export function forgetFooting(board: Board, { item, change }: Work): void {
  const isLanded = (footing: Footing): boolean => footing.item === item && footing.head === change?.head;
  for (const { item: above, standsOn = [] } of works.all(board))
    if (standsOn.some(isLanded)) updateWork(board, above, { standsOn: standsOn.filter((one) => !isLanded(one)) });
}
