// A snapshot is the tree that committing everything in a worktree would make. It starts from HEAD's tree, and only the
// files that `git status` names are read. The board's own files and the rest are taken apart, since a board may hold far
// more files than its project. What is large, or one of very many, and is no run's work is named but never read.
import fs from 'node:fs';
import path from 'node:path';
import { isUnder, pathsOf, type Snapshot, type Version } from '../core/changes';
import { LIMITS } from '../core/limits';
import { Refusal } from '../core/refusal';
import { carriedInto } from '../store/carried';
import { changedAt, statIfPresent } from '../store/files';
import { BOARD_FOLDER, type Place } from '../store/place';
import { orNothing } from '../store/real-path';
import { findWorktree, worktreeAt } from '../store/worktrees';
import { addToIndex, finder } from './capture';
import { filesOf, type Part, pathspecOf } from './diff';
import { LastReading } from './last-reading';
import { isPresent, NESTED_REPOSITORY, setVersions, treeOf, withIndexOf } from './objects';
import { fromRoot, onDisk, pathspecsFor, topOf } from './paths';
import { git, gitAnswer, gitRecords } from './run';
import { requireGit } from './version';

interface Status {
  commit: string | null;
  /** From the top. */
  files: { file: string; untracked: boolean; submodule?: string }[];
}

/** How many fields come before the path, by kind of record in `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };
/** A file's times can lag the system's clock by a tick. */
const TICK_MS = 20;
const ATTEMPTS = 3;

/** Git walks every item's folder even when the board is excluded, so all that is beside the board is named instead. */
async function pathspecsOf(place: Place, part: Part): Promise<string[]> {
  if (part === 'board' || place.prefix) return [pathspecOf(place, part)];
  const committed = (await gitAnswer(place.workDir, ['ls-tree', '-z', 'HEAD']))?.split('\0').filter(Boolean) ?? [];
  const names = [...fs.readdirSync(place.workDir), ...committed.map((line) => line.slice(line.indexOf('\t') + 1))];
  const beside = pathspecsFor(names.filter((name) => name !== '.git' && name !== BOARD_FOLDER));
  return beside.length && beside[0] !== '.' ? beside : [pathspecOf(place, part)];
}

async function readStatus(top: string, pathspecs: string[]): Promise<Status> {
  const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  const [records, tagged] = await Promise.all([
    gitRecords(top, ['status', ...format, '--ignore-submodules=none', '--', ...pathspecs]),
    gitRecords(top, ['ls-files', '-z', '-v', '--', ...pathspecs]),
  ]);
  const files = records.flatMap((record): Status['files'] => {
    const [fields, before] = [record.split(' '), FIELDS_BEFORE_PATH[record.charAt(0)]];
    const submodule = record.startsWith('1') && fields[2]?.startsWith('S') ? fields[2] : undefined;
    return before
      ? [{ file: fields.slice(before).join(' ').replace(/\/$/, ''), untracked: before === 1, submodule }]
      : [];
  });
  // Status never looks at files that are marked assume-unchanged or skip-worktree.
  const unwatched = (line: string): boolean =>
    line.startsWith('h') || (/^s/i.test(line) && statIfPresent(path.join(top, line.slice(2))) !== undefined);
  files.push(...tagged.filter(unwatched).map((line) => ({ file: line.slice(2), untracked: false })));
  return {
    commit: records.map((record) => /^# branch\.oid ([0-9a-f]+)$/.exec(record)?.[1]).find(Boolean) ?? null,
    files,
  };
}

/** A submodule's commit is the repository's to keep. Its uncommitted files are not. */
async function lookIntoSubmodule(place: Place, file: string, snapshot: Snapshot): Promise<Version | undefined> {
  const inside = await readStatus(onDisk(place, file), ['.']);
  for (const one of inside.files) snapshot.unkept[`${file}/${one.file}`] = 'nested';
  return inside.commit ? { mode: NESTED_REPOSITORY, blob: inside.commit } : undefined;
}

async function snapshotOnce(place: Place, part: Part, keep: ReadonlySet<string>, cached: boolean): Promise<Snapshot> {
  const at = Date.now();
  const top = topOf(place);
  const [{ commit, files }] = await Promise.all([
    pathspecsOf(place, part).then((some) => readStatus(top, some)),
    requireGit(top),
  ]);
  const mergeHead = path.join(findWorktree(top)?.gitDir ?? '', 'MERGE_HEAD');
  const merging = orNothing(() => fs.readFileSync(mergeHead, 'utf8').split('\n')[0]);
  const snapshot: Snapshot = { at, commit, merging, tree: await treeOf(place, commit), unkept: {}, permissions: {} };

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
  const committed = snapshot.tree;
  const lastTree = !unread.length && last.treeOf(committed, versions);
  snapshot.tree =
    lastTree && (await isPresent(place, lastTree))
      ? lastTree
      : await withIndexOf(place, committed, async (index) => {
          await setVersions(place, versions, committed, index);
          const fresh = await addToIndex(place, unread, index);
          for (const file of unread) {
            if (fresh.has(file)) versions.set(file, fresh.get(file) ?? null);
            else snapshot.unkept[file] = 'unreadable';
          }
          return git(top, ['write-tree'], index);
        });
  last.replace(stats, committed, versions, snapshot.tree);
  return snapshot;
}

/** The files in `keep` are read even where they are bulky. */
export async function takeSnapshot(place: Place, part: Part = 'code', keep: Iterable<string> = []): Promise<Snapshot> {
  const kept = new Set(keep);
  for (let attempt = 1; ; attempt++) {
    try {
      return await snapshotOnce(place, part, kept, attempt === 1);
    } catch (error) {
      // Git fails when a file goes away while it is listed, and when it has pruned an object that the cache names.
      if (attempt === ATTEMPTS || !(error instanceof Refusal && error.code === 'git-failed')) throw error;
    }
  }
}

export function changedSince(place: Place, file: string, at: number): boolean {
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
