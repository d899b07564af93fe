// Put on a branch: the commit that Confirm done would make, without the decision, for a pull request.
import { branchFor, shortRef } from '../../core/elsewhere';
import { type Item, versionOf } from '../../core/item';
import { LOG_FILE } from '../../core/item-files';
import { withLines } from '../../core/log/lines';
import { rivalsIn } from '../../core/log/rivals';
import { Refusal } from '../../core/refusal';
import { requireQuietGit } from '../../git/commit';
import { headOf } from '../../git/objects';
import { workOf } from '../../runs/change/renamed';
import { changeToLand, readWork, updateWork, type Work } from '../../runs/change/work';
import { land, landable, requireAsked, type Wishes } from '../../runs/landing/land';
import { moveBranch } from '../../runs/pull/advancing';
import { requireUnmerged } from '../../runs/pull/deciding';
import { followBranches } from '../../runs/pull/follow';
import { leaveMainWorktree } from '../../runs/pull/leaving';
import { changeOnBranch, commitOnBranch } from '../../runs/pull/putting';
import { isSpent, tipToReplace } from '../../runs/pull/spent';
import { furthest, holderOf, type ItemTip, localRefFor, tipsByItem, tipsOf } from '../../runs/pull/tips';
import { changeBoard, changeWork } from '../../runs/transaction';
import { bringHome, linesBeyond, replaceInCheckout } from '../../store/away';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { writeDerivedFiles } from '../../store/item-writer';
import { personsCheckout } from '../../store/place';
import { branchOf } from '../../store/worktrees';

/**
 * The commit that the next one goes on, and the local branch's tip. A branch of that name which this change has never been
 * on is left alone, unless it is what a merged pull request has left in this clone.
 */
async function branchToGoOn(place: Board, item: Item, work: Work): Promise<{ tip?: ItemTip; local: string | null }> {
  const { id } = item;
  const tips = (await tipsByItem(place, [id])).get(id) ?? [];
  const tip = await furthest(place, tips);
  const isStranger = localRefFor(id) in tipsOf(place) && !tips.some(({ ref }) => ref === localRefFor(id));
  if (isStranger || holderOf(place, branchFor(id))) throw new Refusal({ kind: 'branchTaken', branch: branchFor(id) });
  if (!tip) return { local: null };
  if (work.branch ?? (work.report && tip.log.includes(work.report.run)))
    return { tip, local: await tipToReplace(place, item, tip.commit) };
  const head = await headOf(place);
  if (!head || !(await isSpent(place, item, tip, head)))
    throw new Refusal({ kind: 'branchTaken', branch: shortRef(tip.ref) });
  const fetched = tips.find(({ ref }) => ref !== localRefFor(id));
  if (fetched) throw new Refusal({ kind: 'branchSpent', branch: shortRef(fetched.ref) });
  return { local: tip.commit };
}

/** What was decided on the branch meanwhile joins the log, and the person sees it before anything is committed. */
function takeEventsOf(board: Board, id: string, tip: ItemTip): Promise<void> {
  return changeBoard(board, () => {
    const { log = '' } = requireItem(board, id).texts;
    const lines = linesBeyond(tip.log, log);
    if (!lines.length) return;
    bringHome(board, id);
    replaceInCheckout(board, id, LOG_FILE, Buffer.from(withLines(log, lines)), () => true);
    writeDerivedFiles(board, requireItem(board, id), true);
    throw new Refusal({ kind: 'branchHasNews', item: id, branch: shortRef(tip.ref) });
  });
}

/** The change was made on top of the branch, and lands there. The review is then of all that the branch holds. */
async function putOnCheckedOut(board: Board, item: Item, work: Work, wishes: Wishes): Promise<string> {
  const commit = await land(board, item, work, wishes);
  if (!commit) throw new Refusal({ kind: 'nothingToCommit' });
  const run = item.history.state.report?.run ?? '';
  const carried = { ...(await changeOnBranch(board, item.id, commit)), patch: '' };
  await changeWork(board, async () => {
    updateWork(board, item.id, { branch: { run, carried, head: '' } });
    if (run) await leaveMainWorktree(personsCheckout(board), item.id, commit);
    await followBranches(board);
  });
  return branchFor(item.id);
}

/** Gives the branch's name. */
export async function putOnBranch(board: Board, id: string, wishes: Wishes = {}): Promise<string> {
  await followBranches(board);
  const item = await changeBoard(board, () => requireItem(board, id));
  if (rivalsIn(item.history.state).length) throw new Refusal({ kind: 'reportsDisagree' });
  const work = await workOf(board, item);
  const change = changeToLand(item, work);
  if (work.live || !change) throw new Refusal({ kind: 'noFinishedChange', item: item.id });
  requireAsked(item, work, wishes);
  const place = personsCheckout(board);
  if (branchOf(place.workDir) === branchFor(item.id)) return putOnCheckedOut(board, item, work, wishes);
  await requireQuietGit(place);
  await requireUnmerged(board, item, work);
  const { tip, local } = await branchToGoOn(place, item, work);
  if (tip) await takeEventsOf(board, item.id, tip);
  const now = tip && (await changeOnBranch(place, item.id, tip.commit));
  const candidate = await landable(board, item, work, { anyway: wishes.anyway, again: true });
  // A commit takes the item's files from the checkout.
  await changeBoard(board, () => bringHome(board, item.id));
  const commit = await commitOnBranch(candidate, now, wishes.message);
  if (!commit) throw new Refusal({ kind: 'nothingToCommit' });
  const carried = await changeOnBranch(place, item.id, commit);
  await changeWork(board, async () => {
    const isSame = versionOf(requireItem(board, item.id), board) === versionOf(item, board);
    if (!isSame || readWork(board, item.id).change?.head !== change.head)
      throw new Refusal({ kind: 'changedWhileLanding', item: item.id });
    const run = item.history.state.report?.run ?? '';
    // What others have added to the branch is still to be taken over.
    const own = now && now.patch !== work.branch?.carried.patch ? work.branch?.carried : undefined;
    const put = { run, carried: own ?? carried, head: change.head };
    await moveBranch(place, { item: item.id, tip: local, commit, subject: item.file.title, put });
    await followBranches(board);
    await workOf(board, requireItem(board, item.id));
  });
  return branchFor(item.id);
}
