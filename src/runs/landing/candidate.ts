// What landing an item would commit: its change, merged onto the tip of the person's branch.
import { type Change, pathsOf, sameVersion } from '../../core/changes';
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import type { Beneath } from '../../core/views/review';
import type { Reason } from '../../core/wording/reasons';
import { branchRefOf } from '../../git/commit';
import { filesOf } from '../../git/diff';
import { mergeOnto } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { headOf, isPresent, treeOf, versionsIn } from '../../git/objects';
import type { Board } from '../../store/board';
import { isCommittedByHand } from '../change/committed-lines';
import type { Carried } from '../change/on-branch';
import { changeToLand, readWork, type Work } from '../change/work';
import { beneathOf } from '../stack/beneath';

export interface Candidate {
  /** The person's checkout. */
  place: Board;
  item: Item;
  work: Work;
  ref: string;
  tip: string | null;
  /** From the tip's tree to the tree with the change. */
  change: Change;
}

/** A landing that cannot go ahead. `needs` are the person's uncommitted files that might let it. */
export class LandingRefusal extends Refusal {
  constructor(
    reason: Reason,
    readonly needs: string[] = [],
  ) {
    super(reason);
  }
}

/** What was in the worktree beside the change, is not on the branch, and so will not be in the commit. */
export async function missingFromTip({
  place,
  work,
  change,
}: Candidate): Promise<{ items: string[]; paths: string[] }> {
  const on = work.on && (await isPresent(place, work.on)) ? work.on : null;
  const uncommitted = work.change
    ? await filesOf(place, { base: await treeOf(place, on), head: work.change.base })
    : [];
  const atTip = await versionsIn(place, change.base, pathsOf(uncommitted));
  // A file that has been committed since, in any state, is the branch's.
  const missing = uncommitted
    .filter(({ path, before }) => sameVersion(atTip.get(path), before))
    .map(({ path }) => path);
  const others = work.builtOn.map((item) => readWork(place, item)).filter(({ landed }) => !landed);
  return {
    items: others.filter(({ paths }) => paths.some((path) => missing.includes(path))).map(({ item }) => item),
    paths: missing.filter((path) => !others.some(({ paths }) => paths.includes(path))),
  };
}

async function whyConflict(candidate: Candidate, conflicts: string[]): Promise<LandingRefusal> {
  const { place, item, work, change } = candidate;
  const dropped = beneathOf(place, work).flatMap(({ id, state }) =>
    state === 'dropped' && readWork(place, id).paths.some((path) => conflicts.includes(path)) ? id : [],
  );
  if (dropped.length) return new LandingRefusal({ kind: 'restedOnDropped', item: item.id, dropped, paths: conflicts });
  const { items, paths } = await missingFromTip(candidate);
  const first = items.filter((other) => readWork(place, other).paths.some((path) => conflicts.includes(path)));
  if (first.length) return new LandingRefusal({ kind: 'entangled', item: item.id, paths: conflicts, first });
  const needs = conflicts.filter((path) => paths.includes(path));
  if (!needs.length || !work.change)
    return new LandingRefusal({ kind: 'landingConflict', item: item.id, paths: conflicts });
  const atTip = await versionsIn(place, change.base, needs);
  const base = await editTree(
    place,
    work.change.base,
    needs.map((path) => [path, atTip.get(path) ?? null]),
  );
  const left = (await mergeOnto(place, { base, head: work.change.head }, change.base)).conflicts;
  if (left.length) return new LandingRefusal({ kind: 'landingConflict', item: item.id, paths: left });
  return new LandingRefusal({ kind: 'needsUncommitted', item: item.id, paths: needs }, needs);
}

/** What the change stands on, and the branch lacks. */
export async function unlandedBeneath(place: Board, work: Work): Promise<Beneath[]> {
  const unlanded: Beneath[] = [];
  for (const one of beneathOf(place, work))
    if (one.state !== 'uncommitted' || !(await isCommittedByHand(place, readWork(place, one.id)))) unlanded.push(one);
  return unlanded;
}

export function requireNoneBeneath({ item }: Work, beneath: readonly Beneath[]): void {
  for (const { id, state } of beneath)
    if (state !== 'dropped') throw new Refusal({ kind: 'landsAfter', item, id, state });
}

export async function candidateOf(place: Board, item: Item, work: Work, committed?: Carried): Promise<Candidate> {
  if (committed) return { place, item, work, ref: 'HEAD', tip: committed.on, change: committed };
  const own = changeToLand(item, work);
  if (own) requireNoneBeneath(work, await unlandedBeneath(place, work));
  const [ref, tip] = await Promise.all([branchRefOf(place), headOf(place)]);
  const base = await treeOf(place, tip);
  const { tree, conflicts } = own ? await mergeOnto(place, own, base) : { tree: base, conflicts: [] };
  const candidate = { place, item, work, ref, tip, change: { base, head: tree } };
  if (conflicts.length) throw await whyConflict(candidate, conflicts);
  return candidate;
}
