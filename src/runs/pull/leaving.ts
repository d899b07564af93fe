// Takes out of the checkout what has been put on a branch. Git refuses to pull over a file that is modified or untracked,
// even where the pull would write the very same content.
import { pathsOf, sameVersion } from '../../core/changes';
import { unstage } from '../../git/advance';
import { versionsOnDisk } from '../../git/capture';
import { filesOf } from '../../git/diff';
import { headOf, setVersions, sideOf, stagedVersions, treeOf } from '../../git/objects';
import { fromTop, topOf } from '../../git/paths';
import { gitBytes } from '../../git/run';
import { remoteNames } from '../../git/unattended';
import { awayOf, replaceInCheckout } from '../../store/away';
import type { Board } from '../../store/board';
import { contentMark } from '../../store/journal';
import { implementerIn } from '../../store/leases';
import { withLock } from '../../store/lock';
import { atHome, BOARD_FOLDER } from '../../store/place';
import { takeOut } from '../change/moving';
import { readWork, updateWork } from '../change/work';
import { copyFolders, folderOf, readFolders } from './folders';

/** Keys and settings that the commit adds are needed here too. Git pulls over a file that is staged as it arrives. */
export async function stageShared(home: Board, commit: string): Promise<void> {
  const added = (await filesOf(home, { base: await treeOf(home, await headOf(home)), head: commit }, 'board')).filter(
    ({ path, before }) => !before && !path.startsWith(`${BOARD_FOLDER}/items/`),
  );
  const [disk, staged] = await Promise.all([
    versionsOnDisk(home, pathsOf(added)),
    stagedVersions(home, pathsOf(added)),
  ]);
  const due = added.filter(({ path, after }) => !staged.has(path) && sameVersion(disk.get(path), after));
  await setVersions(home, sideOf(due, 'after'), commit, { finishes: true });
}

/** As a checkout would write them, with their line ends. */
async function committedFolder(
  home: Board,
  head: string | null,
  item: string,
  names: Iterable<string>,
): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const name of names) {
    const object = `${head}:${fromTop(home, `${folderOf(item)}/${name}`)}`;
    files.set(name, await gitBytes(topOf(home), ['cat-file', '--filters', object]));
  }
  return files;
}

/** With no remote there is nothing to pull, and all stays. It can be repeated. Needs the lock on changes. */
export async function leaveCheckout(board: Board, item: string, commit: string): Promise<void> {
  const home = atHome(board);
  const [head, remotes] = await Promise.all([headOf(home), remoteNames(topOf(home))]);
  const work = readWork(home, item);
  await copyFolders(
    home,
    [{ item, commit, own: !work.report?.fetched, state: remotes.length ? 'shown' : 'home' }],
    head,
  );
  // A board that git ignores is on no branch.
  if (awayOf(home, item)?.commit !== commit) return;
  const read = await readFolders(home, [
    [commit, folderOf(item)],
    [head, folderOf(item)],
  ]);
  const put = read(commit, folderOf(item));
  const committed = await committedFolder(home, head, item, read(head, folderOf(item)).keys());
  await withLock(home, () => {
    for (const name of awayOf(home, item) ? new Set([...put.keys(), ...committed.keys()]) : []) {
      const isPut = (mark: string): boolean => mark === contentMark(put.get(name)?.toString());
      replaceInCheckout(home, item, name, committed.get(name), isPut);
    }
  });
  const undoing = await filesOf(home, { base: commit, head: await treeOf(home, head) }, 'board');
  await unstage(
    home,
    undoing.filter(({ path }) => path.startsWith(`${folderOf(item)}/`)),
  );
  await stageShared(home, commit);
  if (work.site && !implementerIn(home, work.site.worktree)) await takeOut(home, { ...work, stays: false }, 'asked');
}

/** After a commit on the item's branch where that is checked out. From a linked worktree, the live board's files are not in it. */
export async function leaveMainWorktree(place: Board, item: string, commit: string): Promise<void> {
  if (place.workDir === place.root) return;
  updateWork(place, item, { landed: undefined });
  await leaveCheckout(place, item, commit);
}
