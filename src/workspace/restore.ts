import { chmod, readdir, rm, rmdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileChange, Version } from '../core/changes';
import { Refusal } from '../core/refusal';
import { journalWrite } from '../store/journal';
import { archiveEntries, readSpelling, readVersion, sameVersion } from './archive';
import { capture } from './capture';
import { foldersAbove, replaceAtomically, statIfPresent } from './disk';
import { git, gitAnswer, gitBytes, type Workspace } from './git';
import { replay } from './merge';
import { EXECUTABLE, LINK, NESTED_REPOSITORY, openRepository, type Repository } from './repository';

export function reversed(changes: FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** Changes are read back from files that anyone can edit. */
export function requirePathsInTree(paths: string[]): void {
  const separator = process.platform === 'win32' ? /[\\/:]/ : '/';
  const stray = paths.find((path) => path.split(separator).some((part) => /^(\.{0,2}|\.git|git~1)$/i.test(part)));
  if (stray !== undefined)
    throw new Refusal('bad-path', `"${stray}" is not a path inside the tree.`, 'Run `gateboard check`.');
}

const isNested = ({ before, after }: FileChange): boolean => (after ?? before)?.mode === NESTED_REPOSITORY;

async function versionsOnDisk(repo: Repository, changes: FileChange[]): Promise<(Version | null)[]> {
  const paths = changes.map(({ path }) => path);
  requirePathsInTree(paths);
  const entries = await capture(repo, paths);
  for (const { path } of changes.filter(isNested)) {
    if (!statIfPresent(join(repo.tree, path, '.git'))) continue;
    const oid = await gitAnswer(join(repo.tree, path), ['rev-parse', '--verify', '--quiet', 'HEAD']);
    if (oid) entries.set(path, { mode: NESTED_REPOSITORY, oid });
  }
  return archiveEntries(
    repo,
    paths.map((path) => [path, entries.get(path)]),
  );
}

/** The paths whose content on disk is not `after`. */
export async function differingPaths(ws: Workspace, changes: FileChange[]): Promise<string[]> {
  if (changes.length === 0) return [];
  const current = await versionsOnDisk(await openRepository(ws), changes);
  return changes.filter(({ after }, at) => !sameVersion(current[at] ?? null, after)).map(({ path }) => path);
}

/** The bytes that this version had on disk, or else those that a checkout would give it. */
async function bytesForDisk(repo: Repository, path: string, version: Version): Promise<Buffer> {
  if (version.mode === LINK) return readVersion(repo, version);
  const spelling = await readSpelling(repo, path, version);
  if (spelling) return spelling;
  const env = repo.ownObjects;
  const oid = await git(repo.top, ['hash-object', '-w', '--stdin'], { input: await readVersion(repo, version), env });
  return gitBytes(repo.top, ['cat-file', '--filters', `--path=${repo.prefix}${path}`, oid], { env: repo.allObjects });
}

async function holdsOnly(tree: string, path: string, leaving: Set<string>): Promise<boolean> {
  if (!statIfPresent(join(tree, path))?.isDirectory()) return leaving.has(path);
  for (const name of await readdir(join(tree, path)))
    if (!(await holdsOnly(tree, `${path}/${name}`, leaving))) return false;
  return true;
}

/** Whether a file can go to `path` once `leaving` is gone: no link or file on the way, and no folder in use there. */
async function hasRoom(tree: string, path: string, leaving: Set<string>): Promise<boolean> {
  for (const folder of foldersAbove(path)) {
    const stat = statIfPresent(join(tree, folder));
    if (!stat?.isDirectory()) return !stat || leaving.has(folder);
  }
  return !statIfPresent(join(tree, path))?.isDirectory() || holdsOnly(tree, path, leaving);
}

async function remove(tree: string, path: string): Promise<void> {
  await rm(join(tree, path), { force: true });
  for (const folder of foldersAbove(path).reverse()) {
    if ((await readdir(join(tree, folder))).length > 0) return;
    await rmdir(join(tree, folder));
  }
}

async function write(file: string, mode: string, bytes: Buffer, links: boolean): Promise<void> {
  const old = statIfPresent(file);
  // By now it holds nothing but empty folders.
  if (old?.isDirectory()) await rm(file, { recursive: true });
  await replaceAtomically(file, async (draft) => {
    if (mode === LINK && links) return symlink(bytes, draft);
    await writeFile(draft, bytes, { mode: old?.isFile() ? 0o600 : mode === EXECUTABLE ? 0o777 : 0o666 });
    if (!old?.isFile()) return;
    // A private file stays private.
    const rights = Number(old.mode) & 0o666;
    await chmod(draft, mode === EXECUTABLE ? rights | ((rights & 0o444) >> 2) : rights);
  });
}

/** Moves files from `before` to `after`. If any is `blocked`, nothing is written. It can be repeated after a crash. */
export async function applyChanges(
  ws: Workspace,
  changes: FileChange[],
  options: { merge?: 'clean' | 'markers' } = {},
): Promise<{ blocked: string[]; conflicted: string[] }> {
  const repo = await openRepository(ws);
  const current = await versionsOnDisk(repo, changes);
  const blocked: string[] = [];
  const conflicted: string[] = [];
  const leaving = new Set<string>();
  const writes: { path: string; mode: string; bytes: Buffer }[] = [];
  for (const [at, change] of changes.entries()) {
    const { path, before, after } = change;
    const now = current[at] ?? null;
    if (sameVersion(now, after)) continue;
    const movable = !isNested(change) && (options.merge !== undefined || sameVersion(now, before));
    const merged = movable ? await replay(ws, before, after, now) : undefined;
    if (!merged || (merged.conflicted && options.merge !== 'markers')) blocked.push(path);
    else if (!merged.version) leaving.add(path);
    else writes.push({ path, mode: merged.version.mode, bytes: await bytesForDisk(repo, path, merged.version) });
    if (merged?.conflicted) conflicted.push(path);
  }
  const written = new Set(writes.map(({ path }) => path));
  for (const path of written)
    if (foldersAbove(path).some((folder) => written.has(folder)) || !(await hasRoom(ws.tree, path, leaving)))
      blocked.push(path);
  if (blocked.length > 0) return { blocked: blocked.sort(), conflicted: [] };

  const links = (await gitAnswer(ws.tree, ['config', '--type=bool', 'core.symlinks'])) !== 'false';
  const results = new Map(writes.map(({ path, bytes }) => [path, bytes.toString()]));
  for (const [at, { path }] of changes.entries()) {
    if (!leaving.has(path) && !written.has(path)) continue;
    const now = current[at];
    journalWrite(ws, path, now ? (await bytesForDisk(repo, path, now)).toString() : undefined, results.get(path));
  }
  for (const path of leaving) await remove(ws.tree, path);
  // Links come last, so that no write passes through one, however the file system folds letter case.
  writes.sort((a, b) => Number(a.mode === LINK) - Number(b.mode === LINK) || b.path.length - a.path.length);
  for (const { path, mode, bytes } of writes) await write(join(ws.tree, path), mode, bytes, links);
  return { blocked, conflicted };
}
