// The person may have committed an item's lines by hand. They are then the branch's, even in a file that has changed since.
import { type FileChange, pathsOf, sameVersion, type Version } from '../../core/changes';
import { hunksOf } from '../../git/diff';
import { mergeFiles } from '../../git/merge';
import { versionsIn } from '../../git/objects';
import type { Place } from '../../store/place';

async function linesRemoved(place: Place, change: FileChange): Promise<number> {
  const hunks = sameVersion(change.before, change.after) ? [] : await hunksOf(place, change);
  return hunks?.reduce((sum, { removed }) => sum + removed.length, 0) ?? Number(!change.after);
}

/** The files in which undoing a change, from `onto` on disk to its version in `undone`, would undo part of `commit` too. */
export async function undoingCommitted(
  place: Place,
  commit: string | null,
  undoing: readonly (FileChange & { onto: Version | null })[],
  undone: ReadonlyMap<string, Version | null>,
): Promise<string[]> {
  if (!commit) return [];
  const committed = await versionsIn(place, commit, pathsOf(undoing));
  const inCommit = (path: string): Version | null => committed.get(path) ?? null;
  const suspects = undoing.filter(
    ({ path, onto }) => undone.has(path) && ![onto, inCommit(path)].some((one) => sameVersion(one, undone.get(path))),
  );
  const merged = await mergeFiles(
    place,
    suspects.map((file) => ({ ...file, onto: inCommit(file.path) })),
  );
  const found: string[] = [];
  for (const { path, onto } of suspects) {
    const lacking = (after: Version | null): Promise<number> =>
      linesRemoved(place, { path, before: inCommit(path), after });
    // Git cannot merge next to uncommitted lines, so there it counts whether more of the commit's lines would be missing.
    const undoes = merged.has(path)
      ? !sameVersion(merged.get(path), inCommit(path))
      : (await lacking(undone.get(path) ?? null)) > (await lacking(onto));
    if (undoes) found.push(path);
  }
  return found;
}
