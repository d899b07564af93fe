// The last step of a landing: the branch, the index, the files and the item's log all move to a commit that exists.
//
// The landing is recorded whole before any of them moves, and each step can be repeated. So whoever finds that record
// after a kill finishes it, unless the branch has gone elsewhere first, in which case nothing has changed.
import { type FileChange, isOnBoard, pathsOf, sameVersion, type Version } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { type Advance, advanceBranch, committedFiles, restaged } from '../../git/advance';
import { versionsOnDisk } from '../../git/capture';
import { filesOf } from '../../git/diff';
import { mergeFiles, mergeFilesOnto } from '../../git/merge';
import { headOf, stagedVersions, versionsIn } from '../../git/objects';
import { blockedFiles, isWritable, writeFiles } from '../../git/write-files';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { recordSealed, type SealedLines } from '../../store/item-writer';
import { Records } from '../../store/local-state';
import { withLock } from '../../store/lock';
import { inWorktree } from '../../store/place';
import { pathsHere, readWork, updateWork, type Work, worksIn } from '../change/work';
import { followLogs } from '../end';
import { mendFolder } from '../leftovers';
import { forgetFooting } from '../stack/beneath';
import type { Candidate } from './candidate';

interface Landing extends Advance {
  item: string;
  worktree: string;
  /** What changes in the checkout's files. */
  files: FileChange[];
  /** The person's decision, and the key that sealed it. */
  decision?: SealedLines & { key: string };
}

export const landings = new Records<Landing>('landing');

/**
 * Of the files whose staged lines clash with a commit, those that stay staged as they are. One that is staged as the
 * item made it is superseded. Any other holds a version that exists only in the index, which nothing may replace.
 */
async function stagedToKeep(
  place: Board,
  work: Work,
  clashing: readonly FileChange[],
  disk: Map<string, Version | null>,
): Promise<string[]> {
  if (!clashing.length || !work.change) return [];
  const [staged, own] = await Promise.all([stagedVersions(place, pathsOf(clashing)), filesOf(place, work.change)]);
  const isItems = ({ path, before }: FileChange): boolean =>
    own.some(
      (file) => file.path === path && sameVersion(file.before, before) && sameVersion(file.after, staged.get(path)),
    );
  const persons = pathsOf(clashing.filter((file) => !isItems(file)));
  const onlyStaged = persons.filter((path) => !sameVersion(staged.get(path), disk.get(path)));
  if (!onlyStaged.length) return persons;
  throw new Refusal({ kind: 'stagedClash', item: work.item, paths: onlyStaged });
}

/**
 * What becomes of the files in which the item's work lies already: they get the rest of it, and what the hooks made of
 * it, but for lines that the person has edited. A file that has lost that work, as to a stash, is missing.
 */
async function completed(
  { place, work: { change: own, site }, change }: Candidate,
  commit: string,
  lying: readonly string[],
  disk: Map<string, Version | null>,
): Promise<Map<string, Version | null>> {
  const now = new Map(lying.map((path) => [path, disk.get(path) ?? null]));
  if (!own || !site) return now;
  const applying = async (from: string, to: string): Promise<Map<string, Version | null>> => {
    const paths = [...now.keys()].filter((path) => disk.has(path));
    const [before, after] = await Promise.all([versionsIn(place, from, paths), versionsIn(place, to, paths)]);
    return mergeFiles(
      place,
      paths.map((path) => ({
        path,
        before: before.get(path) ?? null,
        after: after.get(path) ?? null,
        onto: now.get(path) ?? null,
      })),
    );
  };
  for (const [path, without] of await applying(site.present, own.base))
    if (sameVersion(without, disk.get(path))) now.delete(path);
  for (const [path, version] of await applying(site.present, own.head)) now.set(path, version);
  for (const [path, version] of await applying(change.head, commit)) now.set(path, version);
  return now;
}

/** How the checkout's files follow a commit. Uncommitted work stays, and is merged with the change where both are in a file. */
export async function filesToFollow(
  candidate: Candidate,
  advance: Advance,
): Promise<Pick<Landing, 'files' | 'staysStaged'>> {
  const { place, work } = candidate;
  // The live board's own files are written by the board.
  const all = (await committedFiles(place, advance)).filter(
    ({ path }) => place.workDir !== place.root || !isOnBoard(path),
  );
  const files = all.filter(isWritable);
  const [disk, staged] = await Promise.all([versionsOnDisk(place, pathsOf(files)), restaged(place, files)]);
  const lying = new Set(pathsHere(work, place));
  const edited = files.filter(
    ({ path, before }) => lying.has(path) && !(disk.has(path) && sameVersion(disk.get(path), before)),
  );
  const there = await completed(candidate, advance.commit, pathsOf(edited), disk);
  const due = files.filter(({ path }) => !there.has(path));
  const merged = await mergeFilesOnto(
    place,
    due.filter(({ path }) => disk.has(path)),
    disk,
  );
  const moves = [...merged, ...there]
    .map(([path, after]) => ({ path, before: disk.get(path) ?? null, after }))
    .filter(({ before, after }) => !sameVersion(before, after));
  const clashing = pathsOf(due).filter((path) => !merged.has(path) || (!staged.has(path) && !lying.has(path)));
  const inTheWay = [...clashing, ...(await blockedFiles(place, moves))];
  const other = worksIn(place).find(
    (one) => one.item !== work.item && pathsHere(one, place).some((path) => inTheWay.includes(path)),
  );
  if (other) throw new Refusal({ kind: 'otherChangeInTheWay', item: work.item, other: other.item, paths: inTheWay });
  if (inTheWay.length) throw new Refusal({ kind: 'landingBlocked', item: work.item, paths: inTheWay });
  return {
    files: moves,
    staysStaged: await stagedToKeep(
      place,
      work,
      files.filter(({ path }) => !staged.has(path)),
      disk,
    ),
  };
}

/** Whether it landed. Needs the lock on changes. */
export async function finishLanding(board: Board): Promise<boolean> {
  const landing = landings.read(board);
  if (!landing) return false;
  const { item, commit, files, decision } = landing;
  const place = inWorktree(board, landing.worktree);
  const moved = await (place ? advanceBranch(place, landing) : Promise.resolve(false)).catch(async (error: unknown) => {
    if (place && (await headOf(place)) !== commit) landings.remove(board);
    throw error;
  });
  if (place && moved) {
    await writeFiles(place, files, readWork(board, item).permissions);
    await withLock(board, async () => {
      const trusting = { ...board, trustedKeys: [...board.trustedKeys, ...(decision ? [decision.key] : [])] };
      const now = loadItem(trusting, item);
      if (now && decision) await recordSealed(trusting, now, decision);
      mendFolder(trusting, item);
      updateWork(board, item, {
        landed: { commit, at: new Date().toISOString() },
        live: undefined,
        site: undefined,
        trouble: undefined,
      });
      forgetFooting(board, readWork(board, item));
      await followLogs(trusting);
    });
  }
  landings.remove(board);
  return moved;
}

/** `prepare` runs only while the branch is still at `tip`. Call it inside `changeWork`, which has finished any earlier landing. */
export async function performLanding(
  place: Board,
  advance: Advance,
  prepare: () => Promise<Pick<Landing, 'item' | 'files' | 'staysStaged' | 'decision'>>,
): Promise<void> {
  if ((await headOf(place)) !== advance.tip) throw new Refusal({ kind: 'branchMoved' });
  landings.write(place, { ...advance, worktree: place.worktree, ...(await prepare()) });
  if (!(await finishLanding(place))) throw new Refusal({ kind: 'branchMoved' });
}
