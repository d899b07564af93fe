// Gives a tree of the pool the files of a commit, and nothing that its last use left behind.
import fs from 'node:fs';
import path from 'node:path';
import { inGitDir } from '../../git/commit';
import { commitOf, treeOf } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git, gitRecords, tryGit } from '../../git/run';
import { carriedInto } from '../../store/carried';
import { atHome, type Place } from '../../store/place';
import { dependencyMark, forgetSpoiledInstall } from './dependencies';
import { dropSettings, literalPattern, renewSettings } from './host-settings';
import { NO_HOOKS, slotOf, updateSlot } from './pool';

const INCLUDE_FILE = '.worktreeinclude';
/** Compilers check these against the sources themselves, and are slow without them. */
const BUILD_CACHES = ['target/CACHEDIR.TAG', 'target/debug/', 'target/release/', '.gradle/'];

/** Copies the ignored files that `.worktreeinclude` names, in the syntax of `.gitignore`. */
async function copyIncluded(tree: Place): Promise<void> {
  const checkout = topOf(atHome(tree));
  if (!fs.existsSync(path.join(checkout, INCLUDE_FILE))) return;
  const named = await git(checkout, ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${INCLUDE_FILE}`]);
  const ignored = (await tryGit(checkout, ['check-ignore', '-z', '--stdin'], { input: named })).stdout.toString();
  const settings = carriedInto(tree);
  for (const file of ignored.split('\0').filter((name) => name && !name.endsWith('/') && !settings.includes(name))) {
    const [from, to] = [path.join(checkout, file), path.join(topOf(tree), file)];
    await fs.promises.rm(to, { force: true });
    // A link to a file would let the run write the checkout's own. One to a folder is part of a package's layout.
    const dereference = fs.statSync(from, { throwIfNoEntry: false })?.isFile() ?? false;
    await fs.promises.cp(from, to, dereference ? { dereference } : { verbatimSymlinks: true, recursive: true });
  }
}

function hasWorker(tree: Place): boolean {
  const holder = slotOf(tree)?.holder;
  return holder !== undefined && 'pid' in holder && holder.lentFor !== undefined;
}

/** With `files`, the tree holds those instead, as an uncommitted change to the commit. A worker's keeps its settings. */
export async function fillTree(tree: Place, commit: string | null, files?: string): Promise<void> {
  const top = topOf(tree);
  // Only a git that was killed can have left these, since the tree is ours for now.
  for (const lock of ['index.lock', 'HEAD.lock', 'MERGE_HEAD']) fs.rmSync(inGitDir(tree, lock), { force: true });
  await forgetSpoiledInstall(tree);
  if (!hasWorker(tree)) await dropSettings(tree);
  const head = commit ?? (await commitOf(tree, await treeOf(tree, null), null, 'empty'));
  await git(top, ['update-ref', '--no-deref', 'HEAD', head], NO_HOOKS);
  await git(top, ['read-tree', '-u', '--reset', '--no-recurse-submodules', files ?? head], NO_HOOKS);
  const kept = [...(slotOf(tree)?.installed ?? []), ...carriedInto(tree)].map(literalPattern);
  const spared = [...kept, ...BUILD_CACHES.map((cache) => `**/${cache}`)].map((pattern) => `--exclude=${pattern}`);
  await git(top, ['clean', '-ffdxq', ...spared]);
  fs.mkdirSync(tree.workDir, { recursive: true });
  await copyIncluded(tree);
  await renewSettings(tree);
  if (slotOf(tree)?.prepared) updateSlot(tree, { filledWith: await dependencyMark(tree) });
}

/** Files and whole folders that git does not track, ignored or not, from the top. */
export function untrackedIn(tree: Place): Promise<string[]> {
  return gitRecords(topOf(tree), ['ls-files', '-z', '--others', '--directory']);
}
