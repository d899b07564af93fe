import { takeSnapshot } from '../../git/snapshot';
import { runJobHere } from '../../runs/jobs/job';
import { environmentOf } from '../../runs/pool/environment';
import { fillTree } from '../../runs/pool/filling';
import { changeToRun } from '../../runs/pool/lending';
import { updateSlot, withTree } from '../../runs/pool/pool';
import { runSetup } from '../../runs/pool/setup';
import { endTry, triedEdits, triedIn } from '../../runs/pool/trying';
import { changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { withChangesLock } from '../../store/lock';
import { idleWork } from './change';

interface Tried {
  folder: string;
  env: Record<string, string>;
}

/**
 * A tree that holds the tip of the branch with the item's change, and its dependencies. It stays the person's for now, and
 * is brought up to date unless it holds edits of theirs.
 */
export async function tryIt(board: Board, id: string): Promise<Tried> {
  const work = await changeWork(board, () => idleWork(board, id));
  const { commit, files: code } = await changeToRun(board, work);
  const opened = (tree: Board): Tried => ({ folder: tree.workDir, env: environmentOf(tree) });
  const fill = async (tree: Board): Promise<Tried> => {
    await fillTree(tree, commit, code);
    await runJobHere(board, { kind: 'setup', item: work.item, worktree: tree.worktree }, (working) =>
      runSetup(tree, working),
    );
    updateSlot(tree, { holder: { trying: work.item, from: (await takeSnapshot(tree)).tree } });
    return opened(tree);
  };
  const [tried] = triedIn(board, work.item);
  if (tried)
    return tried.from === code || (await triedEdits(board, work.item)).length ? opened(tried.tree) : fill(tried.tree);
  await withChangesLock(board, () => endTry(board));
  return withTree(board, fill);
}
