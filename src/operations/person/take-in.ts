// The person makes their own edit of a file part of an item's change, or leaves a file out of it.
import { type FileChange, isOnBoard, pathsOf, reversed, sameVersion } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { versionsOnDisk } from '../../git/capture';
import { filesOf } from '../../git/diff';
import { mergeFiles, mergeOnto } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { headOf, treeOf, versionsIn } from '../../git/objects';
import { adopt, disown } from '../../runs/change/adopting';
import { takeOut } from '../../runs/change/moving';
import { pathsHere, type Work } from '../../runs/change/work';
import { updateSlot } from '../../runs/pool/pool';
import { triedEdits, triedIn } from '../../runs/pool/trying';
import { changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { personsCheckout } from '../../store/place';
import { idleWork } from './change';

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
