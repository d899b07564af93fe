// Keeps the local state from growing without end, once a day. A change that has not landed is never pruned.
import { sameVersion } from '../core/changes';
import { filesOf } from '../git/diff';
import { mergeFiles } from '../git/merge';
import { versionsIn } from '../git/objects';
import { moveRefs } from '../git/refs';
import { takeSnapshot, uncommittedIn } from '../git/snapshot';
import { outputFiles } from '../proof/evidence';
import type { Board } from '../store/board';
import { chatOfRun, chats, owners } from '../store/chats';
import { modifiedMs } from '../store/files';
import { loadItem } from '../store/item';
import { leasesIn } from '../store/leases';
import { DAY_MS, isPruningDue, pruned, removeExpired } from '../store/local-state';
import { withChangesLock, withLock } from '../store/lock';
import { pruneMemory } from '../store/memory';
import { inWorktree } from '../store/place';
import { updateWork, type Work, works } from './change/work';
import { outputsOf } from './proof/kept';

const LANDED_DAYS = 30;

/** For a done item whose change was left in the checkout: whether the person has committed it since. */
export async function isCommittedByHand(board: Board, { site, change, on }: Work): Promise<boolean> {
  const place = site && site.present === change?.head && inWorktree(board, site.worktree);
  if (!place) return false;
  const now = await takeSnapshot(place);
  const uncommitted = await uncommittedIn(place, now);
  if (site.paths.some((path) => uncommitted.has(path))) return false;
  if (!site.paths.length) return true;
  // A stash or a reset leaves the files as clean as a commit does, but then the branch lacks the change.
  if (now.commit === on) return false;
  const committed = await versionsIn(place, now.tree, site.paths);
  const files = (await filesOf(place, change)).map((file) => ({ ...file, onto: committed.get(file.path) ?? null }));
  const merged = await mergeFiles(place, files);
  return files.some(({ path, onto }) => !merged.has(path) || sameVersion(merged.get(path), onto));
}

async function pruneWork(board: Board, work: Work): Promise<void> {
  const { item, landed } = work;
  if (landed && modifiedMs(works.file(board, item)) < Date.now() - LANDED_DAYS * DAY_MS) {
    await moveRefs(board, item);
    works.remove(board, item);
  } else if (
    !landed &&
    loadItem(board, item)?.history.state.status === 'done' &&
    (await isCommittedByHand(board, work))
  ) {
    updateWork(board, item, { landed: { at: new Date().toISOString() }, site: undefined });
  }
}

export async function pruneDaily(board: Board): Promise<void> {
  if (!isPruningDue(board)) return;
  await withChangesLock(board, async () => {
    pruned.write(board, Date.now());
    for (const work of works.all(board)) await pruneWork(board, work);
    const ofRuns = leasesIn(board, 'live').flatMap(({ run }) => [
      owners.file(board, run),
      chats.file(board, chatOfRun(board, run)),
    ]);
    const outputs = works.all(board).flatMap((work) => (work.landed ? [] : outputsOf(work)));
    removeExpired(
      board,
      new Set([...ofRuns, ...outputs.flatMap((output) => Object.values(outputFiles(board, output)))]),
    );
    await withLock(board, () => pruneMemory(board));
  });
}
