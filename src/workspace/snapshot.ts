import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { FileChange } from '../core/changes';
import { Refusal } from '../core/refusal';
import { logError } from '../store/error-log';
import { archiveEntries } from './archive';
import { captureCached } from './capture';
import { byPath } from './changes';
import { digest, foldersAbove, readIfPresent, statIfPresent, writeAtomically } from './disk';
import { gitAnswer, gitRecords, type Workspace } from './git';
import { discountMoves, type Position, readPosition } from './git-moves';
import {
  commitEntries,
  type Entry,
  indexEntries,
  NESTED_REPOSITORY,
  openRepository,
  pathsBetween,
  pathspecsFor,
  type Repository,
  sameEntry,
} from './repository';

/** The tree at one moment: a commit, and the name of a local list of what differed from it. */
export interface Snapshot extends Position {
  overlay: string;
  board: boolean;
}

interface Overlay {
  files: [path: string, entry: Entry | null][];
  ignored: string[];
  /** Submodules and other repositories inside the tree. */
  nested: [path: string, snapshot: Snapshot][];
}

/** How many fields come before the path, by kind of record in `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1, '!': 1 };
const ATTEMPTS = 3;
const NOTHING: Snapshot = { head: null, reflog: '', overlay: '', board: true };

const isBoardPath = (path: string): boolean => path.startsWith('.gateboard/');
const inside = (ws: Workspace, path: string): Workspace => ({ tree: join(ws.tree, path), localDir: ws.localDir });
const overlayFile = (ws: Workspace, name: string): string => join(ws.localDir, 'snapshots', `${name}.json.gz`);

/** Git walks every item's folder even when the board is excluded, so all that is beside the board is named instead. */
async function besideTheBoard(tree: string): Promise<string[]> {
  const [present, committed] = await Promise.all([readdir(tree), gitAnswer(tree, ['ls-tree', '-z', 'HEAD'])]);
  const records = committed?.split('\0').filter(Boolean) ?? [];
  const names = [...present, ...records.map((record) => record.slice(record.indexOf('\t') + 1))];
  return pathspecsFor(names.filter((name) => name !== '.git' && name !== '.gateboard'));
}

async function readStatus(
  repo: Repository,
  pathspecs: string[],
): Promise<{ head: string | null; dirty: string[]; ignored: string[] }> {
  const format = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  const extent = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all', '--', ...pathspecs];
  const records = await gitRecords(repo.tree, ['status', ...format, ...extent]);
  const dirty: string[] = [];
  const ignored: string[] = [];
  for (const record of records) {
    const fields = FIELDS_BEFORE_PATH[record.charAt(0)];
    if (!fields) continue;
    const path = record.split(' ').slice(fields).join(' ').slice(repo.prefix.length).replace(/\/$/, '');
    if (path) (record.startsWith('!') ? ignored : dirty).push(path);
  }
  const head = records.map((record) => /^# branch\.oid ([0-9a-f]+)$/.exec(record)?.[1]).find(Boolean) ?? null;
  return { head, dirty, ignored };
}

async function snapshotOnce(ws: Workspace, board: boolean): Promise<Snapshot> {
  const [repo, pathspecs] = await Promise.all([
    openRepository(ws),
    board
      ? ['.']
      : besideTheBoard(ws.tree).catch((error: unknown) => {
          logError(ws, 'snapshot', error);
          return ['.'];
        }),
  ]);
  const [status, index, position] = await Promise.all([
    readStatus(repo, pathspecs),
    indexEntries(ws.tree, {}, pathspecs),
    readPosition(repo),
  ]);
  const suspects = new Set(status.dirty);
  for (const [path, { tag, mode }] of index) {
    // Status does not look at submodules here, nor ever at files marked assume-unchanged or skip-worktree.
    const unwatched = mode === NESTED_REPOSITORY || tag.toUpperCase() === 'S';
    if (unwatched ? statIfPresent(join(ws.tree, path)) : tag === 'h') suspects.add(path);
  }
  const paths = [...suspects].filter((path) => board || !isBoardPath(path)).sort();
  const entries = await captureCached(repo, paths, index, board ? 'board' : 'tree');
  const overlay: Overlay = { files: [], ignored: status.ignored, nested: [] };
  for (const path of paths) {
    const entry = entries.get(path);
    if (!entry && statIfPresent(join(ws.tree, path, '.git')) && statIfPresent(join(ws.tree, path))?.isDirectory()) {
      const nested = await snapshotOnce(inside(ws, path), true);
      overlay.nested.push([path, nested]);
      if (nested.head && !index.has(path)) overlay.files.push([path, { mode: NESTED_REPOSITORY, oid: nested.head }]);
    } else if (entry || index.get(path)?.mode !== NESTED_REPOSITORY) overlay.files.push([path, entry ?? null]);
  }
  const text = JSON.stringify(overlay);
  const name = digest(text);
  if (!statIfPresent(overlayFile(ws, name))) await writeAtomically(overlayFile(ws, name), gzipSync(text));
  return { head: status.head, ...position, overlay: name, board };
}

/** Leaves out what git ignores, and `.gateboard/` unless `board` is set. */
export async function takeSnapshot(ws: Workspace, options: { board?: boolean } = {}): Promise<Snapshot> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await snapshotOnce(ws, options.board ?? false);
    } catch (error) {
      // Git fails when a file goes away between being listed and being read.
      if (attempt === ATTEMPTS || !(error instanceof Refusal && error.code === 'git-failed')) throw error;
    }
  }
}

async function readOverlay(ws: Workspace, snapshot: Snapshot): Promise<Overlay> {
  if (snapshot === NOTHING) return { files: [], ignored: [], nested: [] };
  const packed = await readIfPresent(overlayFile(ws, snapshot.overlay));
  if (packed) return JSON.parse(gunzipSync(packed).toString());
  throw new Refusal('snapshot-lost', 'This clone has no record of the earlier tree.', 'Stop this run and start anew.');
}

/** The repositories that are inside the tree at both moments, and still are. */
function nestedInBoth(ws: Workspace, a: Overlay, b: Overlay): [path: string, a: Snapshot, b: Snapshot][] {
  const [earlier, later] = [new Map(a.nested), new Map(b.nested)];
  return [...later].flatMap(([path, to]) => {
    // A repository without a commit has no entry of its own to stand for its files.
    const from = earlier.get(path) ?? (to.head ? undefined : NOTHING);
    return from && statIfPresent(join(ws.tree, path, '.git')) ? [[path, from, to]] : [];
  });
}

/** By content only, sorted by path. Both sides of each change are in the run archive afterwards. */
export async function changesBetween(ws: Workspace, a: Snapshot, b: Snapshot): Promise<FileChange[]> {
  if (a.head === b.head && a.overlay === b.overlay) return [];
  const [repo, earlier, later] = await Promise.all([openRepository(ws), readOverlay(ws, a), readOverlay(ws, b)]);
  const counts = (path: string): boolean => (a.board && b.board) || !isBoardPath(path);
  const dirty = [...earlier.files, ...later.files].map(([path]) => path);
  const pathspecs = pathspecsFor([...dirty, ...(await pathsBetween(ws.tree, a.head, b.head))].filter(counts));
  const committed = await commitEntries(ws.tree, a.head, pathspecs);
  const before = new Map([...committed, ...earlier.files]);
  const after = new Map([
    ...(a.head === b.head ? committed : await commitEntries(ws.tree, b.head, pathspecs)),
    ...later.files,
  ]);
  const nested = nestedInBoth(ws, earlier, later);
  const [ignoredBefore, ignoredAfter] = [new Set(earlier.ignored), new Set(later.ignored)];
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter((path) => {
    if (sameEntry(before.get(path), after.get(path)) || nested.some(([folder]) => folder === path)) return false;
    if (!counts(path)) return false;
    // A file that an edit of .gitignore hides or uncovers was neither deleted nor made.
    const hiddenBy = (ignored: Set<string>): boolean => [path, ...foldersAbove(path)].some((at) => ignored.has(at));
    return !((!before.get(path) && hiddenBy(ignoredBefore)) || (!after.get(path) && hiddenBy(ignoredAfter)));
  });
  const [olds, news] = await Promise.all([
    archiveEntries(
      repo,
      paths.map((path) => [path, before.get(path)]),
    ),
    archiveEntries(
      repo,
      paths.map((path) => [path, after.get(path)]),
    ),
  ]);
  const changes = paths.map((path, at) => ({ path, before: olds[at] ?? null, after: news[at] ?? null }));
  for (const [folder, from, to] of nested)
    for (const change of await changesBetween(inside(ws, folder), from, to))
      changes.push({ ...change, path: `${folder}/${change.path}` });
  return changes.sort(byPath);
}

/** Takes out what a pull, merge, rebase or checkout did. An edit that was committed here stays. */
export async function withoutGitMoves(
  ws: Workspace,
  a: Snapshot,
  b: Snapshot,
  changes: FileChange[],
): Promise<FileChange[]> {
  if (changes.length === 0) return [];
  let own = changes;
  const kept: FileChange[] = [];
  for (const [folder, from, to] of nestedInBoth(ws, await readOverlay(ws, a), await readOverlay(ws, b))) {
    const within = own.filter(({ path }) => path.startsWith(`${folder}/`));
    own = own.filter(({ path }) => !path.startsWith(`${folder}/`));
    const relative = within.map((change) => ({ ...change, path: change.path.slice(folder.length + 1) }));
    for (const change of await withoutGitMoves(inside(ws, folder), from, to, relative))
      kept.push({ ...change, path: `${folder}/${change.path}` });
  }
  return [...kept, ...(await discountMoves(await openRepository(ws), a, b, own))].sort(byPath);
}
