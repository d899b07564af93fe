// Moves the person's branch to a new commit, and makes the same change in their index, around whatever they have staged.
//
// An index that is left behind its branch would undo the commit with the person's next one. So this follows git's own
// protocol: the new index is written as `index.lock`, which keeps every other git out; then the branch moves; then the
// lock becomes the index. A copy of the lock is kept, by which a later attempt knows one that a kill has left behind.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type FileChange, pathsOf, sameVersion, type Version } from '../core/changes';
import { orNothing } from '../core/or-nothing';
import { Refusal, systemCode } from '../core/refusal';
import { rename, stamp, statIfPresent } from '../store/files';
import { localPath } from '../store/local-state';
import type { Place } from '../store/place';
import { branchRefOf, inGitDir } from './commit';
import { filesOf } from './diff';
import { mergeFilesOnto } from './merge';
import { headOf, isInHistory, onIndex, setVersions, sideOf, stagedVersions, treeOf } from './objects';
import { swapRef } from './refs';

export interface Advance {
  ref: string;
  tip: string | null;
  commit: string;
  /** For the reflog. */
  subject: string;
  /** Files that the person has staged with edits of their own on the commit's lines. The index keeps them as they are. */
  staysStaged?: string[];
}

const LOCK_PATIENCE_MS = 3000;

export async function committedFiles(
  place: Place,
  { tip, commit }: Pick<Advance, 'tip' | 'commit'>,
): Promise<FileChange[]> {
  const change = { base: await treeOf(place, tip), head: commit };
  return [...(await filesOf(place, change)), ...(await filesOf(place, change, 'board'))];
}

/** What the index should hold for each file of a commit. One whose staged lines clash with it is missing. */
export async function restaged(place: Place, files: readonly FileChange[]): Promise<Map<string, Version | null>> {
  return mergeFilesOnto(place, files, await stagedVersions(place, pathsOf(files)));
}

/** Takes these changes out of the person's index, where it still holds them. */
export async function unstage(place: Place, files: readonly FileChange[]): Promise<void> {
  const staged = await stagedVersions(place, pathsOf(files));
  const due = files.filter(({ path, before }) => sameVersion(staged.get(path), before));
  const anyId = (due[0]?.before ?? due[0]?.after)?.blob ?? '';
  await setVersions(place, sideOf(due, 'after'), anyId, { finishes: true });
}

function clearOwnLock(lock: string, offer: string): void {
  const [held, offered] = [lock, offer].map((file) => orNothing(() => fs.readFileSync(file)));
  const madeRightAfter = Number(statIfPresent(lock)?.mtimeMs) - Number(statIfPresent(offer)?.ctimeMs) < 1000;
  if (held && offered?.subarray(0, held.length).equals(held) && (held.length > 0 || madeRightAfter)) fs.rmSync(lock);
  for (const file of [offer, `${offer}.lock`]) fs.rmSync(file, { force: true });
}

async function lockIndex(place: Place, advance: Advance, offer: string): Promise<void> {
  const [index, lock] = [inGitDir(place, 'index'), inGitDir(place, 'index.lock')];
  const files = (await committedFiles(place, advance)).filter(({ path }) => !advance.staysStaged?.includes(path));
  for (const deadline = Date.now() + LOCK_PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    if (statIfPresent(lock)) continue;
    const copied = statIfPresent(index);
    if (copied) fs.copyFileSync(index, offer);
    // Git distrusts the times of files that are as young as their index, which it could not tell from a newer one.
    if (copied) fs.utimesSync(offer, copied.atime, copied.mtime);
    const merged = await restaged(place, files);
    const versions = files.map(
      ({ path, after }) => [path, merged.has(path) ? (merged.get(path) ?? null) : after] as const,
    );
    const { env, config } = onIndex(offer);
    await setVersions(place, versions, advance.commit, {
      env,
      config: { 'core.hooksPath': config?.['core.hooksPath'] ?? '' },
    });
    try {
      fs.copyFileSync(offer, lock, fs.constants.COPYFILE_EXCL);
      if (stamp(statIfPresent(index)) === stamp(copied)) return;
      fs.rmSync(lock);
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
  }
  fs.rmSync(offer, { force: true });
  throw new Refusal({ kind: 'indexLocked', lock });
}

/** Whether the branch now holds the commit. It does not, where it had moved on first. This can be repeated after a kill. */
export async function advanceBranch(place: Place, advance: Advance): Promise<boolean> {
  const { ref, tip, commit, subject } = advance;
  const [lock, offer] = [inGitDir(place, 'index.lock'), localPath(place, 'scratch', 'next-index')];
  fs.mkdirSync(localPath(place, 'scratch'), { recursive: true });
  clearOwnLock(lock, offer);
  const head = await headOf(place);
  // After a kill, the person may have started a new branch from the commit.
  if (head !== commit && (await branchRefOf(place)) !== ref) return false;
  if (head !== tip && head !== commit) return isInHistory(place, commit);
  await lockIndex(place, advance, offer);
  try {
    if (head === tip) await swapRef(place, 'HEAD', tip, commit, `commit: ${subject}`);
  } catch (error) {
    // The git of an attempt that was killed may have got there first.
    const now = await headOf(place);
    if (now !== commit) {
      clearOwnLock(lock, offer);
      if (now === tip) throw error;
      return false;
    }
  }
  rename(lock, inGitDir(place, 'index'));
  fs.rmSync(offer);
  return true;
}
