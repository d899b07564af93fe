// What the person can do with a change that has not landed.
import { type FileChange, isOnBoard, pathsOf, sameVersion } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { versionsOnDisk } from '../../git/capture';
import { headOf, treeOf, versionsIn } from '../../git/objects';
import { keepTrees } from '../../git/refs';
import { takeSnapshot } from '../../git/snapshot';
import { adopt, disown } from '../../runs/change/adopting';
import { putIn, takeOut } from '../../runs/change/moving';
import { workOf } from '../../runs/change/renamed';
import { newWork, pathsHere, updateWork, type Work, works } from '../../runs/change/work';
import { runJobHere } from '../../runs/jobs/job';
import { fillTree } from '../../runs/pool/filling';
import { tipWithChange } from '../../runs/pool/lending';
import { updateSlot, withTree } from '../../runs/pool/pool';
import { environmentOf, runSetup } from '../../runs/pool/setup';
import { endTry, triedEdits, triedIn } from '../../runs/pool/trying';
import { changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { implementerIn, leasesIn } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';

export { removeFreeTrees } from '../../runs/pool/pool';

export type ChangeAction = 'set-aside' | 'bring-back' | 'leave' | 'discard';

async function idleWork(board: Board, id: string): Promise<Work> {
  const work = await workOf(board, requireItem(board, id));
  if (leasesIn(board, 'live').some((lease) => lease.item === work.item && lease.contract))
    throw new Refusal({ kind: 'stillChanging', item: work.item });
  if (!work.change || work.landed) throw new Refusal({ kind: 'nothingToLand', item: work.item });
  return work;
}

function requireNoRunIn(board: Board, worktree: string | undefined): void {
  const running = worktree === undefined ? undefined : implementerIn(board, worktree);
  if (running) throw new Refusal({ kind: 'filesInUse', item: running.item });
}

/** Being asked, it also moves the files that may hold the person's own work. `leave` and `discard` move nothing. */
export function moveChange(board: Board, id: string, action: ChangeAction): Promise<void> {
  return changeWork(board, async () => {
    if (action === 'leave')
      return void updateWork(board, requireItem(board, id).id, { stays: true, trouble: undefined });
    const work = await idleWork(board, id);
    const place = personsCheckout(board);
    if (action === 'discard') {
      await keepTrees(board, work.item, 'discarded', Object.values(work.change ?? {}));
      return works.write(board, newWork(work.item), work.item);
    }
    requireNoRunIn(board, action === 'set-aside' ? work.site?.worktree : place.worktree);
    if (action === 'bring-back') return void (await putIn(place, { ...work, stays: false }));
    const { site } = await takeOut(board, { ...work, stays: false }, 'asked');
    if (site) throw new Refusal({ kind: 'linesEditedSince', paths: site.paths });
  });
}

/** How these files of the checkout differ from its last commit. */
async function uncommittedFiles(place: Board, paths: readonly string[]): Promise<FileChange[]> {
  if (!paths.length) return [];
  const committed = await versionsIn(place, await treeOf(place, await headOf(place)), paths);
  const files = [...(await versionsOnDisk(place, paths))].map(([path, after]) => ({
    path,
    before: committed.get(path) ?? null,
    after,
  }));
  return files.filter(({ path, before, after }) => !isOnBoard(path) && !sameVersion(before, after));
}

/** Each file joins the change whole, as it is in the tree of Try it, or else in the checkout. */
export function takeIn(board: Board, id: string, paths: readonly string[]): Promise<void> {
  return changeWork(board, async () => {
    let work = await idleWork(board, id);
    const place = personsCheckout(board);
    const [tried] = triedIn(board, work.item);
    const fixes = (await triedEdits(board, work.item)).filter(({ path }) => paths.includes(path));
    const others = paths.filter((path) => !pathsOf(fixes).includes(path));
    const mine = await uncommittedFiles(place, others);
    const reverted = others.filter((path) => work.paths.includes(path) && !pathsOf(mine).includes(path));
    const unknown = others.filter((path) => !pathsOf(mine).includes(path) && !reverted.includes(path));
    if (unknown.length) throw new Refusal({ kind: 'nothingToTakeIn', paths: unknown });
    work = await adopt(place, { ...work, shared: [...work.shared, ...pathsOf(mine)] }, mine);
    if (reverted.length) work = await disown(place, work, reverted);
    if (!tried || !fixes.length) return;
    // A copy in the checkout would now be out of date, and would look like an edit that undoes the fix.
    work = await takeOut(board, work);
    const committed = await versionsIn(board, await treeOf(board, await headOf(tried.tree)), pathsOf(fixes));
    await adopt(
      place,
      work,
      fixes.map((fix) => ({ ...fix, before: committed.get(fix.path) ?? null })),
      false,
    );
  });
}

export function leaveOut(board: Board, id: string, paths: readonly string[]): Promise<void> {
  return changeWork(board, async () => {
    const work = await idleWork(board, id);
    const place = personsCheckout(board);
    const absent = paths.filter((path) => !pathsHere(work, place).includes(path));
    if (absent.length) throw new Refusal({ kind: 'notInCheckout', item: work.item, paths: absent });
    await disown(place, work, paths);
  });
}

/** A tree that holds the tip of the branch with the item's change, and its dependencies. It stays the person's for now. */
export async function tryIt(board: Board, id: string): Promise<{ folder: string; env: Record<string, string> }> {
  const work = await changeWork(board, () => idleWork(board, id));
  const [tried] = triedIn(board, work.item);
  if (tried) return { folder: tried.tree.workDir, env: environmentOf(tried.tree) };
  await withChangesLock(board, () => endTry(board));
  return withTree(board, async (tree) => {
    const { tip, files, merged } = await tipWithChange(board, work.item);
    await fillTree(tree, merged ? tip : (work.on ?? tip), merged ? files : work.change?.head);
    await runJobHere(board, { kind: 'setup', item: work.item, worktree: tree.worktree }, (working) =>
      runSetup(tree, working),
    );
    updateSlot(tree, { holder: { trying: work.item, from: (await takeSnapshot(tree)).tree } });
    return { folder: tree.workDir, env: environmentOf(tree) };
  });
}
