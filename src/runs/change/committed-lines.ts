// The person may have staged or committed an item's lines by hand. They then stay on disk, even in a file that has changed
// since: otherwise the next commit would hold code that the checkout lacks, or would undo code that the branch has.
import { type FileChange, pathsOf, sameVersion, type Version } from '../../core/changes';
import { filesOf, hunksOf } from '../../git/diff';
import { mergeFilesOnto } from '../../git/merge';
import { stagedVersions, versionsIn } from '../../git/objects';
import { takeSnapshot, uncommittedIn } from '../../git/snapshot';
import { inWorktree, type Place } from '../../store/place';
import type { Work } from './work';

/** The reverse of a change to a file, which takes it from `onto` on disk to `undone`. */
type Undoing = FileChange & { onto: Version | null; undone: Version | null };

async function linesRemoved(place: Place, change: FileChange): Promise<number> {
  const hunks = sameVersion(change.before, change.after) ? [] : await hunksOf(place, change);
  return hunks?.reduce((sum, { removed }) => sum + removed.length, 0) ?? Number(!change.after);
}

async function undoingPartOf(place: Place, kept: Map<string, Version>, files: readonly Undoing[]): Promise<string[]> {
  const keptAt = (path: string): Version | null => kept.get(path) ?? null;
  const suspects = files.filter(({ path, undone }) => !sameVersion(keptAt(path), undone));
  const merged = await mergeFilesOnto(place, suspects, kept);
  const found: string[] = [];
  for (const { path, onto, undone } of suspects) {
    const lacking = (after: Version | null): Promise<number> =>
      linesRemoved(place, { path, before: keptAt(path), after });
    // Git cannot merge next to uncommitted lines, so there it counts whether more of the kept lines would be missing.
    const undoes = merged.has(path)
      ? !sameVersion(merged.get(path), keptAt(path))
      : (await lacking(undone)) > (await lacking(onto));
    if (undoes) found.push(path);
  }
  return found;
}

function committedAndStaged(
  place: Place,
  commit: string | null,
  files: readonly FileChange[],
): Promise<[Map<string, Version>, Map<string, Version>]> {
  const paths = pathsOf(files);
  return Promise.all([
    commit ? versionsIn(place, commit, paths) : new Map<string, Version>(),
    stagedVersions(place, paths),
  ]);
}

/** The files whose staged change is the item's and nothing else, each as the way back to `commit`. */
export async function stagedAlone(
  place: Place,
  commit: string | null,
  files: readonly FileChange[],
): Promise<FileChange[]> {
  const [committed, staged] = await committedAndStaged(place, commit, files);
  const alone = files.filter(
    ({ path, before, after }) => sameVersion(staged.get(path), before) && sameVersion(committed.get(path), after),
  );
  return alone.map(({ path, before, after }) => ({ path, before, after }));
}

/** The files in which undoing a change would also undo part of `commit`, or of the index. */
export async function undoingCommitted(
  place: Place,
  commit: string | null,
  all: readonly Undoing[],
): Promise<string[]> {
  const files = all.filter(({ onto, undone }) => !sameVersion(onto, undone));
  const [committed, staged] = await committedAndStaged(place, commit, files);
  const restaged = files.filter(({ path }) => !sameVersion(staged.get(path), committed.get(path)));
  return [...(await undoingPartOf(place, committed, files)), ...(await undoingPartOf(place, staged, restaged))];
}

/** For a done item whose change was left in the checkout: whether the person has committed it since. */
export async function isCommittedByHand(board: Place, { site, change, on }: Work): Promise<boolean> {
  const place = site && site.present === change?.head && inWorktree(board, site.worktree);
  if (!place) return false;
  const now = await takeSnapshot(place);
  const uncommitted = await uncommittedIn(place, now);
  if (site.paths.some((path) => uncommitted.has(path))) return false;
  if (!site.paths.length) return true;
  // A stash or a reset leaves the files as clean as a commit does, but then the branch lacks the change.
  if (now.commit === on) return false;
  const committed = await versionsIn(place, now.tree, site.paths);
  const files = await filesOf(place, change);
  const merged = await mergeFilesOnto(place, files, committed);
  return files.some(({ path }) => !merged.has(path) || sameVersion(merged.get(path), committed.get(path)));
}
