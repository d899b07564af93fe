// Moves files on disk from one version to another. A file that is not at the version expected is never written, so
// nobody's edit is lost, and the whole step can be repeated after a crash.
import fs from 'node:fs';
import path from 'node:path';
import { entryFor, type FileChange, foldersAbove, pathsOf, sameVersion } from '../core/changes';
import { orNothing } from '../core/or-nothing';
import { rename, stamp, statIfPresent } from '../store/files';
import { journal } from '../store/journal';
import { BOARD_FOLDER, type Place } from '../store/place';
import { versionsOnDisk } from './capture';
import { spellingOf } from './line-ends';
import { EXECUTABLE, LINK, NESTED_REPOSITORY, sideOf, withIndexHolding } from './objects';
import { fromTop, onDisk, topOf } from './paths';
import { git } from './run';

/** Git leaves a submodule's files to `git submodule update`, and so does this. */
export const isWritable = ({ before, after }: FileChange): boolean => (after ?? before)?.mode !== NESTED_REPOSITORY;

function holdsOnly(top: string, file: string, leaving: Set<string>): boolean {
  if (!statIfPresent(path.join(top, file))?.isDirectory()) return leaving.has(file);
  return fs.readdirSync(path.join(top, file)).every((name) => holdsOnly(top, `${file}/${name}`, leaving));
}

/** Whether a file can go there once `leaving` is gone: no link or file on the way, and no folder in use there. */
function hasRoom(top: string, file: string, leaving: Set<string>): boolean {
  for (const folder of foldersAbove(file)) {
    const stat = statIfPresent(path.join(top, folder));
    if (!stat?.isDirectory()) return !stat || leaving.has(folder);
  }
  return !statIfPresent(path.join(top, file))?.isDirectory() || holdsOnly(top, file, leaving);
}

async function sortOut(
  place: Place,
  changes: readonly FileChange[],
): Promise<{ due: FileChange[]; blocked: string[] }> {
  const files = changes.filter(isWritable);
  const disk = await versionsOnDisk(place, pathsOf(files));
  const isAt = (change: FileChange, side: 'before' | 'after'): boolean =>
    disk.has(change.path) && sameVersion(disk.get(change.path), change[side]);
  const leaving = new Set(
    files.filter((one) => !one.after && isAt(one, 'before')).map((one) => fromTop(place, one.path)),
  );
  // Where letter case does not count, a file that is renamed in case alone is its own successor.
  const inodes = new Set([...leaving].map((file) => statIfPresent(path.join(topOf(place), file))?.ino));
  const succeeds = ({ path: file, before }: FileChange): boolean =>
    !before && Boolean(disk.get(file)) && inodes.has(statIfPresent(onDisk(place, file))?.ino);
  const pending = files.filter((one) => succeeds(one) || !isAt(one, 'after'));
  const due = pending.filter(
    (one) =>
      succeeds(one) ||
      (isAt(one, 'before') && (!one.after || hasRoom(topOf(place), fromTop(place, one.path), leaving))),
  );
  const movable = new Set(due);
  return { due, blocked: pathsOf(pending.filter((one) => !movable.has(one))) };
}

/** The files that `writeFiles` would have to leave as they are. */
export async function blockedFiles(place: Place, changes: readonly FileChange[]): Promise<string[]> {
  return (await sortOut(place, changes)).blocked;
}

function remove(place: Place, file: string): void {
  fs.rmSync(onDisk(place, file), { force: true });
  for (const folder of foldersAbove(fromTop(place, file)).reverse()) {
    const absolute = path.join(topOf(place), folder);
    if (fs.readdirSync(absolute).length > 0) return;
    fs.rmdirSync(absolute);
  }
}

function replace(file: string, draft: string, mode: string, permissions: number | undefined): void {
  const old = statIfPresent(file);
  // By now it holds nothing but empty folders.
  if (old?.isDirectory()) fs.rmSync(file, { recursive: true });
  const rights = (permissions ?? (old?.isFile() ? Number(old.mode) : 0)) & 0o666;
  if (rights && mode !== LINK) fs.chmodSync(draft, mode === EXECUTABLE ? rights | ((rights & 0o444) >> 2) : rights);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  rename(draft, file);
}

/** A private file stays private, and `permissions` makes one so again. Needs the lock on changes. */
export async function writeFiles(
  place: Place,
  changes: readonly FileChange[],
  permissions: Record<string, number> = {},
): Promise<void> {
  const stampOf = ({ path: file }: FileChange): string => stamp(statIfPresent(onDisk(place, file)));
  const stamps = new Map(changes.map((change) => [change, stampOf(change)]));
  const { due } = await sortOut(place, changes);
  // Git writes the files with its own filters and line ends, on the same disk, where it is told to ignore them.
  const drafts = path.join(place.workDir, BOARD_FOLDER, '.moving.tmp');
  fs.rmSync(drafts, { recursive: true, force: true });
  if (!due.length) return;
  try {
    fs.mkdirSync(drafts, { recursive: true, mode: 0o700 });
    await withIndexHolding(place, sideOf(due, 'after'), (index) =>
      git(topOf(place), ['checkout-index', '--all', `--prefix=${drafts}/`], index),
    );
    for (const { path: file, after } of due) {
      const spelling = after && after.mode !== LINK && orNothing(() => fs.readFileSync(spellingOf(place, file, after)));
      if (spelling) fs.writeFileSync(path.join(drafts, fromTop(place, file)), spelling);
    }
    const untouched = due.filter((change) => stamps.get(change) === stampOf(change));
    journal(place, ...untouched.map(({ path: file }) => ({ kind: 'moved', path: file }) as const));
    for (const { path: file } of untouched.filter(({ after }) => !after)) remove(place, file);
    // Links come last, so that no write passes through one, however the file system folds letter case.
    const isLink = ({ after }: FileChange): number => Number(after?.mode === LINK);
    for (const { path: file, after } of untouched.sort((a, b) => isLink(a) - isLink(b)))
      if (after)
        replace(onDisk(place, file), path.join(drafts, fromTop(place, file)), after.mode, entryFor(permissions, file));
  } finally {
    fs.rmSync(drafts, { recursive: true, force: true });
  }
}
