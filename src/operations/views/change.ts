// Where an item's change is, and what lies beside it.
import { entryFor, type FileChange, pathsOf, sameVersion } from '../../core/changes';
import type { Item } from '../../core/item';
import type { ChangeView, WhyBeside } from '../../core/views/review';
import { versionsOnDisk } from '../../git/capture';
import { headOf, treeOf, versionsIn } from '../../git/objects';
import { refName } from '../../git/refs';
import { isCommittedByHand } from '../../runs/change/committed-lines';
import { changeToLand, pathsHere, type Work, works } from '../../runs/change/work';
import { unlandedBeneath } from '../../runs/landing/candidate';
import { proposedMessage } from '../../runs/landing/committing';
import { triedEdits } from '../../runs/pool/trying';
import { beneathOf } from '../../runs/stack/beneath';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { endedLease } from '../../store/leases';
import { inWorktree, isPooled, personsCheckout } from '../../store/place';

export type BesideFile = FileChange & { why: WhyBeside };

/** The items that were made beside this one's change or on top of it, and have not landed. */
export function builtOnIt(board: Board, item: string): string[] {
  return works.all(board).flatMap((work) => {
    const under = [...work.builtOn, ...beneathOf(board, work).map(({ id }) => id)];
    return under.includes(item) && work.paths.length ? work.item : [];
  });
}

/** Whether the item's last run had a tree of its own, which the next one should have too. */
export function workedApart(board: Board, id: string): boolean {
  const run = loadItem(board, id)
    ?.history.state.trail.flatMap(({ type, data }) => (type === 'claimed' ? data.run : []))
    .at(-1);
  return isPooled((run && endedLease(board, run)?.worktree) ?? '');
}

/** Files that are not part of the change as they are now, and that the person can take in. */
export async function besideOf(board: Board, work: Work): Promise<BesideFile[]> {
  const { change, site, landed, trouble } = work;
  if (!change || landed) return [];
  const place = personsCheckout(board);
  const lying = work.live ? [] : pathsHere(work, place);
  const noted =
    (site?.worktree ?? place.worktree) === place.worktree && (site || !work.paths.length) ? work.beside : {};
  const needs = Object.fromEntries((trouble?.needs ?? []).map((path) => [path, 'uncommitted' as const]));
  const others = new Set(
    works.all(board).flatMap((other) => (other.item === work.item ? [] : pathsHere(other, place))),
  );
  const whys: Record<string, WhyBeside> = { ...noted, ...needs };
  const paths = [...new Set([...lying, ...Object.keys(whys)])];
  const tip = await treeOf(place, await headOf(place));
  const [disk, committed, own] = await Promise.all([
    versionsOnDisk(place, paths),
    versionsIn(place, tip, paths),
    versionsIn(place, change.head, paths),
  ]);
  const inCheckout = [...disk].flatMap(([path, after]): BesideFile[] => {
    const why = entryFor(whys, path);
    const before = (why ? committed : own).get(path) ?? null;
    return sameVersion(before, after) || others.has(path) || (!why && sameVersion(committed.get(path), after))
      ? []
      : [{ path, before, after, why: why ?? 'edited' }];
  });
  const fixes = await triedEdits(board, work.item);
  const inChange = await versionsIn(place, change.head, pathsOf(fixes));
  const tried = fixes
    .filter(({ path, after }) => !sameVersion(inChange.get(path), after))
    .map((fix) => ({ ...fix, why: 'tried' as const }));
  return [...inCheckout.filter(({ path }) => !pathsOf(tried).includes(path)), ...tried];
}

/** Nothing, where there is no change that is still to land. */
export async function changeView(board: Board, item: Item, work: Work): Promise<ChangeView | undefined> {
  const change = changeToLand(item, work);
  const { status } = item.history.state;
  if (
    !change ||
    (!work.paths.length && !work.trouble) ||
    (status === 'done' && (item.away ?? (await isCommittedByHand(board, work))))
  )
    return undefined;
  const checkout = personsCheckout(board);
  const elsewhere =
    work.site && work.site.worktree !== checkout.worktree ? inWorktree(board, work.site.worktree) : undefined;
  return {
    head: change.head,
    ref: refName(board, item.id, 'head'),
    files: work.paths,
    inCheckout: pathsHere(work, checkout),
    folder: elsewhere?.workDir,
    live: work.live !== undefined,
    unfinished: Boolean(work.unfinished) && !work.live,
    stays: Boolean(work.stays),
    mixed: work.mixed,
    standsOn: await unlandedBeneath(board, work),
    neededBy: builtOnIt(board, item.id),
    message: proposedMessage(item),
    trouble: work.trouble,
  };
}
