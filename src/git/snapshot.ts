// A snapshot is the tree that committing everything in a worktree would make. It starts from HEAD's tree, and only the
// files that `git status` names are read. The board's own files and the rest are taken apart, since a board may hold far
// more files than its project. What is large, or one of very many, and is no run's work is named but never read.
import fs from 'node:fs';
import path from 'node:path';
import { isUnder, pathsOf, type Snapshot, type Version } from '../core/changes';
import { LIMITS } from '../core/limits';
import { orNothing } from '../core/or-nothing';
import { Refusal } from '../core/refusal';
import { carriedInto } from '../store/carried';
import { changedAt } from '../store/files';
import type { Place } from '../store/place';
import { findWorktree, worktreeAt } from '../store/worktrees';
import { finder, readFiles } from './capture';
import { filesOf, type Part } from './diff';
import { editTree } from './edit-tree';
import { LastReading } from './last-reading';
import { isPresent, NESTED_REPOSITORY, treeOf } from './objects';
import { fromRoot, onDisk } from './paths';
import { statusOf, statusOfRepository } from './status';

/** A file's times can lag the system's clock by a tick. */
const TICK_MS = 20;
const ATTEMPTS = 3;
/** Git fails when a file goes away while it is listed, and it may have pruned what the last snapshot read. */
const WORTH_ANOTHER_ATTEMPT = ['git-failed', 'content-lost'];

/** A submodule's commit is the repository's to keep. Its uncommitted files are not. */
async function lookIntoSubmodule(place: Place, file: string, snapshot: Snapshot): Promise<Version | undefined> {
  const inside = await statusOfRepository(onDisk(place, file));
  for (const one of inside.files) snapshot.unkept[`${file}/${one.file}`] = 'nested';
  return inside.commit ? { mode: NESTED_REPOSITORY, blob: inside.commit } : undefined;
}

async function snapshotOnce(place: Place, part: Part, keep: ReadonlySet<string>, cached: boolean): Promise<Snapshot> {
  const at = Date.now();
  const { commit, tree, files } = await statusOf(place, part);
  const mergeHead = path.join(findWorktree(place.workDir)?.gitDir ?? '', 'MERGE_HEAD');
  const merging = orNothing(() => fs.readFileSync(mergeHead, 'utf8').split('\n')[0]);
  const snapshot: Snapshot = { at, commit, merging, tree, unkept: {}, permissions: {} };

  const last = new LastReading(place, part, at, cached);
  const find = finder(place);
  const versions = new Map<string, Version | null>();
  const stats = new Map<string, fs.BigIntStats>();
  let [count, bytes] = [0, 0];
  const settings = carriedInto(place);
  for (const { file: fromTop, untracked, submodule } of files.filter(({ file }) => !settings.includes(file))) {
    const file = fromRoot(place, fromTop);
    const found = find(file);
    if (found === null) versions.set(file, null);
    else if (found === 'nested' && submodule) {
      const version = await lookIntoSubmodule(place, file, snapshot);
      if (version) versions.set(file, version);
    } else if (typeof found === 'string') {
      // A host may put its worktrees inside the project.
      if (found !== 'nested' || !orNothing(() => worktreeAt(onDisk(place, file)))?.name) snapshot.unkept[file] = found;
    } else {
      const optional = untracked && part === 'code' && !keep.has(file);
      const isBulky = (): boolean =>
        found.size > LIMITS.untouchedFileBytes ||
        ++count > LIMITS.untouchedFiles ||
        (bytes += Number(found.size)) > LIMITS.untouchedBytes;
      if (optional && isBulky()) {
        snapshot.unkept[file] = 'bulky';
        continue;
      }
      stats.set(file, found);
      const known = last.versionOf(file, found);
      if (known) versions.set(file, known);
      if (found.isFile() && !(found.mode & 0o044n)) snapshot.permissions[file] = Number(found.mode & 0o777n);
    }
  }
  if (!versions.size && !stats.size) return snapshot;

  const unread = [...stats.keys()].filter((file) => !versions.has(file));
  const deleted = new Set([...versions].flatMap(([file, version]) => (version ? [] : file)));
  const fresh = await readFiles(place, tree, unread, deleted);
  for (const file of unread) {
    if (fresh.has(file)) versions.set(file, fresh.get(file) ?? null);
    else snapshot.unkept[file] = 'unreadable';
  }
  const lastTree = last.treeOf(tree, versions);
  snapshot.tree = lastTree && (await isPresent(place, lastTree)) ? lastTree : await editTree(place, tree, versions);
  last.replace(stats, tree, versions, snapshot.tree);
  return snapshot;
}

/** The files in `keep` are read even where they are bulky. */
export async function takeSnapshot(place: Place, part: Part = 'code', keep: Iterable<string> = []): Promise<Snapshot> {
  const kept = new Set(keep);
  for (let attempt = 1; ; attempt++) {
    try {
      return await snapshotOnce(place, part, kept, attempt === 1);
    } catch (error) {
      if (attempt === ATTEMPTS || !(error instanceof Refusal && WORTH_ANOTHER_ATTEMPT.includes(error.code)))
        throw error;
    }
  }
}

function changedSince(place: Place, file: string, at: number): boolean {
  return (orNothing(() => changedAt(onDisk(place, file))) ?? 0) >= at - TICK_MS;
}

/** The files that changed between two snapshots, and whose content one of them lacks. */
export function unkeptChanges(place: Place, earlier: Snapshot, later: Snapshot): string[] {
  const paths = new Set([...Object.keys(earlier.unkept), ...Object.keys(later.unkept)]);
  return [...paths].filter((file) => changedSince(place, file, earlier.at));
}

/** Whether a file that looks added or deleted was only uncovered or hidden by an edit of a `.gitignore`. */
export function ignoreFlips(
  place: Place,
  earlier: Snapshot,
  changed: readonly string[],
): (file: string, after: Version | null) => boolean {
  const folders = changed
    .filter((file) => path.posix.basename(file) === '.gitignore')
    .map((file) => file.replace(/\/?\.gitignore$/, ''));
  const find = finder(place);
  return (file, after) =>
    after
      ? folders.some((folder) => isUnder(file, folder) || folder.endsWith('..')) &&
        !changedSince(place, file, earlier.at)
      : find(file) !== null;
}

/** The files that differ from the last commit. */
export async function uncommittedIn(place: Place, snapshot: Snapshot): Promise<Set<string>> {
  const kept = await filesOf(place, { base: await treeOf(place, snapshot.commit), head: snapshot.tree });
  return new Set([...pathsOf(kept), ...Object.keys(snapshot.unkept)]);
}
