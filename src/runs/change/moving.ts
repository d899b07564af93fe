// Takes an item's change out of a worktree, and puts it into one. Both are merges with what is there now, so nobody
// else's work moves with it. The whole move is recorded before the first file is written, and whoever finds that record
// after a kill finishes it. All of this needs the lock on changes.
import { entryFor, type FileChange, pathsOf, reversed, sameVersion, type Snapshot } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { unstage } from '../../git/advance';
import { filesOf } from '../../git/diff';
import { mergeFiles } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { sideOf, versionsIn } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git } from '../../git/run';
import { takeSnapshot, uncommittedIn } from '../../git/snapshot';
import { blockedFiles, writeFiles } from '../../git/write-files';
import { Records } from '../../store/local-state';
import { inWorktree, type Place } from '../../store/place';
import { NO_HOOKS } from '../pool/pool';
import { stagedAlone, undoingCommitted } from './committed-lines';
import { mergeForRun, withConflicts } from './conflicts';
import { Ledger } from './ledger';
import { withLeftBehind } from './left-behind';
import { noteTrouble, pathsHere, siteOf, withChange, type Work, works, worksIn } from './work';

interface Move {
  worktree: string;
  direction: 'in' | 'out';
  files: FileChange[];
  /** Files that are staged with nothing but the item's change, as `git mv` leaves them. That leaves the index too. */
  staged?: FileChange[];
  /** The item's record, once the files have moved. */
  work: Work;
}

export const moves = new Records<Move>('move');

/** Where a move fails, the record errs towards the change being there: a missing file is put in again by the next claim. */
export async function finishMove(board: Place): Promise<void> {
  const move = moves.read(board);
  if (!move) return;
  const { worktree, direction, files, work } = move;
  const place = inWorktree(board, worktree);
  try {
    if (direction === 'in') works.write(board, work);
    if (place) await unstage(place, move.staged ?? []);
    if (place) await writeFiles(place, files, work.permissions);
    works.write(board, work);
  } catch (error) {
    noteTrouble(board, work.item, 'move', error);
    throw error;
  } finally {
    moves.remove(board);
  }
}

async function perform(
  place: Place,
  { direction, files, staged }: Omit<Move, 'worktree' | 'work'>,
  next: Work,
): Promise<Work> {
  const work = { ...next, trouble: next.trouble?.doing === 'move' ? undefined : next.trouble };
  if (!files.length && !staged?.length) works.write(place, work);
  else moves.write(place, { worktree: place.worktree, direction, files, staged, work });
  await finishMove(place);
  return work;
}

/**
 * Leaves the files that are committed or edited on the item's own lines. Those that may hold the person's work go only
 * when the person has `asked`. The index is theirs, so a staged file goes only then or at their `drop`, and only if
 * nothing else is staged in it. The record's site names what is left.
 */
export async function takeOut(board: Place, work: Work, cause: 'claim' | 'drop' | 'asked' = 'claim'): Promise<Work> {
  const { change, site } = work;
  if (!change || !site) return work;
  const place = inWorktree(board, site.worktree);
  if (!place) return perform(board, { direction: 'out', files: [] }, { ...work, site: undefined });
  const undoing = reversed(await filesOf(place, { base: change.base, head: site.present }));
  const now = await takeSnapshot(place, 'code', site.paths);
  const [disk, uncommitted] = await Promise.all([versionsIn(place, now.tree, site.paths), uncommittedIn(place, now)]);
  const shared = new Set(cause === 'asked' ? [] : work.shared);
  const movable = undoing
    .map((file) => ({ ...file, onto: disk.get(file.path) ?? null }))
    .filter(
      ({ path, after, onto }) =>
        !entryFor(now.unkept, path) && (sameVersion(onto, after) || (uncommitted.has(path) && !shared.has(path))),
    );
  const merged = await mergeFiles(place, movable);
  const undone = movable.flatMap((file) =>
    merged.has(file.path) ? { ...file, undone: merged.get(file.path) ?? null } : [],
  );
  const staged = cause === 'claim' ? [] : await stagedAlone(place, now.commit, undone);
  const others = undone.filter(({ path }) => !pathsOf(staged).includes(path));
  for (const path of await undoingCommitted(place, now.commit, others)) merged.delete(path);
  const files = movable.flatMap(({ path, onto }) =>
    merged.has(path) ? { path, before: onto, after: merged.get(path) ?? null } : [],
  );
  const blocked = new Set(await blockedFiles(place, files));
  const out = undoing.filter(({ path }) => merged.has(path) && !blocked.has(path));
  const left = await siteOf(place, change.base, await editTree(place, site.present, sideOf(out, 'after')));
  const restricted = Object.entries(now.permissions).filter(([path]) => merged.has(path));
  const permissions = { ...work.permissions, ...Object.fromEntries(restricted) };
  const due = files.filter(({ path, before, after }) => !blocked.has(path) && !sameVersion(before, after));
  return perform(
    place,
    { direction: 'out', files: due, staged: staged.filter(({ path }) => !blocked.has(path)) },
    { ...work, permissions, site: left.paths.length ? left : undefined },
  );
}

/**
 * What of the change is here already, as a ledger, and the tree from which the rest must be made. A file that has no
 * uncommitted work, and lacks the item's, was wiped by a reset or a stash, and is made again.
 */
async function alreadyHere(
  place: Place,
  work: Work,
  now: Snapshot,
  uncommitted: Set<string>,
): Promise<[Ledger, string]> {
  const { base } = work.change ?? { base: now.tree };
  if (!work.site || !pathsHere(work, place).length) return [new Ledger(place, []), base];
  const files = await filesOf(place, { base, head: work.site.present });
  const disk = await versionsIn(place, now.tree, pathsOf(files));
  const isWiped = ({ path, before, after }: FileChange): boolean =>
    !sameVersion(disk.get(path), after) &&
    !entryFor(now.unkept, path) &&
    (!uncommitted.has(path) || sameVersion(disk.get(path), before));
  const lying = files.filter((file) => !isWiped(file));
  const ledger = new Ledger(place, lying);
  await ledger.record(
    lying.map(({ path, after }) => ({ path, before: after, after: disk.get(path) ?? null, own: false })),
  );
  return [ledger, await editTree(place, work.site.present, sideOf(files.filter(isWiped), 'before'))];
}

/**
 * Afterwards the change starts from what the worktree holds now, and `run` follows it from there. Where it conflicts with
 * committed work the files get conflict markers, but only for a run, which can resolve them.
 */
export async function putIn(place: Place, before: Work, run?: string): Promise<Work> {
  const work = before.leftIn?.worktree === place.worktree ? await withLeftBehind(place, before) : before;
  const now = await takeSnapshot(place, 'code', work.paths);
  const uncommitted = await uncommittedIn(place, now);
  const [ledger, from] = await alreadyHere(place, work, now, uncommitted);
  const merged = await mergeForRun(place, { base: from, head: work.change?.head ?? from }, now.tree);
  const { tree, conflicts } = merged;
  const files = await filesOf(place, { base: now.tree, head: tree });
  const clashing = [...conflicts.filter((path) => uncommitted.has(path)), ...(await blockedFiles(place, files))];
  if (clashing.length) throw new Refusal({ kind: 'putInBlocked', item: work.item, paths: [...new Set(clashing)] });
  if (conflicts.length && !run) throw new Refusal({ kind: 'landingConflict', item: work.item, paths: conflicts });
  await ledger.record(files.map((file) => ({ ...file, own: true })));

  const others = worksIn(place).filter(
    ({ item, site }) => item !== work.item && site?.paths.some((path) => uncommitted.has(path)),
  );
  const next: Work = {
    ...withConflicts(work, merged),
    on: now.commit,
    builtOn: others.map(({ item }) => item),
    live: run ? { run, seen: { ...now, tree }, readUntil: Date.now() } : undefined,
  };
  return moveIn(place, files, await withChange(place, next, await ledger.changeIn(tree, now.tree)));
}

/** Makes a live run's change again on another commit, in its own tree. Gives the files that conflict. */
export async function moveOnto(
  place: Place,
  work: Work,
  { commit, tree: base }: { commit: string | null; tree: string },
): Promise<string[]> {
  const { change, live } = work;
  if (!change || !live) return [];
  const merged = await mergeForRun(place, change, base);
  const { tree, conflicts } = merged;
  const next: Work = {
    ...withConflicts(work, merged),
    on: commit,
    live: { ...live, seen: { ...live.seen, commit, tree }, readUntil: Date.now() },
  };
  const files = await filesOf(place, { base: live.seen.tree, head: tree });
  await moveIn(place, files, await withChange(place, next, { base, head: tree }));
  if (commit) await git(topOf(place), ['reset', '--quiet', '--mixed', commit], NO_HOOKS);
  await writeFiles(place, await filesOf(place, { base: live.seen.tree, head: tree }, 'board'));
  return conflicts;
}

async function moveIn(place: Place, files: FileChange[], next: Work): Promise<Work> {
  const done = await perform(place, { direction: 'in', files }, next);
  // The journal tells of this move too, and the run's next edits must not be taken for part of it.
  if (done.live && files.length) works.write(place, { ...done, live: { ...done.live, readUntil: Date.now() } });
  return done;
}
