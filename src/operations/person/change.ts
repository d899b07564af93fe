// What the person can do with a change that has not landed.
import { type FileChange, isOnBoard, pathsOf, reversed, sameVersion } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { versionsOnDisk } from '../../git/capture';
import { filesOf } from '../../git/diff';
import { mergeFiles, mergeOnto } from '../../git/merge';
import { editTree, headOf, treeOf, versionsIn } from '../../git/objects';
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
      await keepTrees(board, work.item, 'discarded', Object.values(work.change ?? {}), 'after');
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

/** Each file from its `before` to the merge. Where the person and the item have changed the same lines, it is refused. */
async function merged(
  place: Board,
  files: readonly FileChange[],
  merges: Parameters<typeof mergeFiles>[1],
): Promise<FileChange[]> {
  const versions = await mergeFiles(place, merges);
  const clashing = pathsOf(merges).filter((path) => !versions.has(path));
  if (clashing.length) throw new Refusal({ kind: 'takeInClash', paths: clashing });
  return files.map((file) => (versions.has(file.path) ? { ...file, after: versions.get(file.path) ?? null } : file));
}

/** The item's own work on a file is kept, also where that does not lie in the checkout. */
async function takeInFromCheckout(place: Board, work: Work, paths: readonly string[]): Promise<Work> {
  const mine = await uncommittedFiles(place, paths);
  const lying = pathsHere(work, place);
  const unedited = paths.filter((path) => !pathsOf(mine).includes(path));
  const unknown = unedited.filter((path) => !lying.includes(path));
  if (unknown.length) throw new Refusal({ kind: 'nothingToTakeIn', paths: unknown });
  const own = work.change ? await filesOf(place, work.change) : [];
  const absent = own.flatMap((file) => {
    const edit = lying.includes(file.path) ? undefined : mine.find(({ path }) => path === file.path);
    return edit ? { ...file, onto: edit.after } : [];
  });
  const shared = [...work.shared, ...pathsOf(mine)];
  const next = await adopt(place, { ...work, shared }, await merged(place, mine, absent), mine);
  return unedited.length ? disown(place, next, unedited) : next;
}

/** The fixes come on top of the change as it is now, which may be further than what was tried. */
async function takeInFromTry(place: Board, work: Work, fixes: readonly FileChange[]): Promise<void> {
  const [tried] = triedIn(place, work.item);
  if (!tried || !work.change) return;
  const tip = await treeOf(place, await headOf(tried.tree));
  const { tree, conflicts } = await mergeOnto(place, work.change, tip);
  const committed = await versionsIn(place, tip, pathsOf(fixes));
  const current = await versionsIn(place, conflicts.length ? work.change.head : tree, pathsOf(fixes));
  const files = await merged(
    place,
    fixes.map((fix) => ({ ...fix, before: committed.get(fix.path) ?? null })),
    fixes.map((fix) => ({ ...fix, onto: current.get(fix.path) ?? null })),
  );
  // A copy in the checkout would now be out of date, and would look like an edit that undoes the fix.
  await adopt(place, await takeOut(place, work), files, reversed(files));
  const from = await editTree(
    place,
    tried.from,
    fixes.map(({ path, after }) => [path, after]),
  );
  updateSlot(tried.tree, { holder: { trying: work.item, from } });
}

/** The person's edits of each file join the change: those in the tree of Try it, or else those in the checkout. */
export function takeIn(board: Board, id: string, paths: readonly string[]): Promise<void> {
  return changeWork(board, async () => {
    const idle = await idleWork(board, id);
    const place = personsCheckout(board);
    const fixes = (await triedEdits(board, idle.item)).filter(({ path }) => paths.includes(path));
    const work = await takeInFromCheckout(
      place,
      idle,
      paths.filter((path) => !pathsOf(fixes).includes(path)),
    );
    if (fixes.length) await takeInFromTry(place, work, fixes);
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

interface Tried {
  folder: string;
  env: Record<string, string>;
}

/**
 * A tree that holds the tip of the branch with the item's change, and its dependencies. It stays the person's for now, and
 * is brought up to date unless it holds edits of theirs.
 */
export async function tryIt(board: Board, id: string): Promise<Tried> {
  const work = await changeWork(board, () => idleWork(board, id));
  const { tip, files, merged: merges } = await tipWithChange(board, work.item);
  const code = merges ? files : work.change?.head;
  const opened = (tree: Board): Tried => ({ folder: tree.workDir, env: environmentOf(tree) });
  const fill = async (tree: Board): Promise<Tried> => {
    await fillTree(tree, merges ? tip : (work.on ?? tip), code);
    await runJobHere(board, { kind: 'setup', item: work.item, worktree: tree.worktree }, (working) =>
      runSetup(tree, working),
    );
    updateSlot(tree, { holder: { trying: work.item, from: (await takeSnapshot(tree)).tree } });
    return opened(tree);
  };
  const [tried] = triedIn(board, work.item);
  if (tried)
    return tried.from === code || (await triedEdits(board, work.item)).length ? opened(tried.tree) : fill(tried.tree);
  await withChangesLock(board, () => endTry(board));
  return withTree(board, fill);
}
