// Makes the change that a branch carries the item's change in this clone, so that it is reviewed and proven like any
// other. Nothing of it is run here: evidence is gathered only when the person asks.
import { pathsOf } from '../../core/changes';
import { branchFor } from '../../core/elsewhere';
import type { Item } from '../../core/item';
import { rivalsIn, runsPassedOver } from '../../core/log/rivals';
import { implementingRuns, type Reported } from '../../core/log/trail';
import { filesOf } from '../../git/diff';
import { editTree } from '../../git/edit-tree';
import { codeIdOf, headOf, sideOf } from '../../git/objects';
import { keepChange, keepTrees } from '../../git/refs';
import { awayOf } from '../../store/away';
import type { Board } from '../../store/board';
import { withChangesLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import type { Carried, OnBranch } from '../change/on-branch';
import { newWork, readWork, type Work, works } from '../change/work';
import { forgetFooting } from '../stack/beneath';
import { carriedInHistory, carriedOnBranch, isAsReported, lastReportIn } from './carried';
import { mainLines } from './tips';

/** The report whose change is looked for. One that was sent back counts until the next run begins. */
function reportToFollow({ away, history: { state } }: Item, work: Work): Reported | undefined {
  if (work.live || rivalsIn(state).length) return undefined;
  const run = state.report?.run ?? implementingRuns(state.trail).at(-1);
  if (!run) return undefined;
  if (run === work.branch?.run) return lastReportIn(state.trail, run);
  const isPut = work.branch && work.branch.run === work.report?.run;
  const isOnlyHere = work.paths.length > 0 && !work.landed && !isPut;
  const hasLost = runsPassedOver(state).includes(work.report?.run ?? '') && !work.site;
  const isAwaited = away ?? (state.report && (state.status === 'in-progress' || work.branch));
  return isAwaited && run !== work.report?.run && (!isOnlyHere || hasLost) ? lastReportIn(state.trail, run) : undefined;
}

async function withCarried(board: Board, before: Work, { data }: Reported, carried: Carried): Promise<Work> {
  const { run, covers, skippedRed } = data;
  // No review shows the board's own files, so a landing of this change must not bring them.
  const files = await filesOf(board, carried);
  const head = await editTree(board, carried.base, sideOf(files, 'after'));
  const change = { base: carried.base, head };
  if (before.change && before.report?.run !== run)
    await keepTrees(board, before.item, 'discarded', [before.change.base, before.change.head], 'after');
  const work: Work =
    before.report?.run === run
      ? before
      : { ...newWork(before.item), skippedRed, report: { run, covers, fetched: true } };
  await keepChange(board, work.item, change, carried.on);
  return { ...work, change, on: carried.on, paths: pathsOf(files), site: undefined, recheck: undefined };
}

/** A merged change keeps its review as long as its `patch` is the same. On its branch, any other code is news. */
async function isKnown(board: Board, known: Carried, found: Carried, isMerged: boolean): Promise<boolean> {
  if (known.patch !== found.patch) return false;
  return isMerged || (await codeIdOf(board, known.head)) === (await codeIdOf(board, found.head));
}

/** Gives the item's work as the branches now have it. It starts git only for a report that is on a branch, or from another clone. */
export async function followChange(board: Board, item: Item): Promise<Work> {
  const before = readWork(board, item.id);
  const reported = reportToFollow(item, before);
  if (!reported) return before;
  const { run, change } = reported.data;
  const [place, away] = [personsCheckout(board), awayOf(board, item.id)];
  const isCheckedOut = branchOf(place.workDir) === branchFor(item.id);
  const at = away?.state === 'shown' ? 'away' : isCheckedOut ? 'checked-out' : 'merged';
  const tip = at === 'away' ? away?.commit : await headOf(place);
  const known = before.branch?.run === run ? before.branch : undefined;
  if (!tip || (known?.sought?.at === at && known.sought.tip === tip)) return before;
  const sought = { at, tip } as const;
  const patches = [change?.patch, known?.carried.patch].filter((patch) => patch !== undefined);
  const carried =
    at === 'merged'
      ? await carriedInHistory(place, item.id, tip, reported, patches)
      : await carriedOnBranch(place, item.id, tip, { patches, mainLines: await mainLines(place) });
  return withChangesLock(board, async () => {
    let work = readWork(board, item.id);
    if (JSON.stringify(work.branch) !== JSON.stringify(before.branch) || !reportToFollow(item, work)) return work;
    let branch: OnBranch | undefined = known && { ...known, sought, at: undefined };
    if (carried) {
      const isSame = known && (await isKnown(place, known.carried, carried, at === 'merged'));
      if (!isSame) work = await withCarried(place, work, reported, carried);
      const takenOver = async (): Promise<OnBranch['takenOver']> => ({
        asReported: await isAsReported(place, item.id, carried, item.history.state.trail),
      });
      branch = {
        ...(isSame ? known : { run, head: work.change?.head ?? '', takenOver: await takenOver() }),
        sought,
        at,
        carried,
        broughtIn: known?.broughtIn,
      };
    }
    if (!branch) return work;
    const isIn = carried && at !== 'away';
    const landed = isIn
      ? { at: new Date().toISOString(), commit: carried.commit }
      : known?.at
        ? undefined
        : work.landed;
    work = { ...work, branch, landed, ...(carried && { trouble: undefined }), ...(isIn && { site: undefined }) };
    works.write(board, work);
    if (branch.at === 'merged') forgetFooting(board, work);
    return work;
  });
}
