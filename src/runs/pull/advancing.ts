// Moves an item's branch to a commit that exists. The whole step is recorded first, and each part of it can be repeated,
// so whoever finds that record after a kill finishes it. All of this needs the lock on changes.
import { branchFor } from '../../core/elsewhere';
import { Refusal } from '../../core/refusal';
import { advanceBranch, committedFiles } from '../../git/advance';
import { requireQuietGit } from '../../git/commit';
import { resolveCommit } from '../../git/objects';
import { swapRef } from '../../git/refs';
import { writeFiles } from '../../git/write-files';
import type { Board } from '../../store/board';
import { Records } from '../../store/local-state';
import { atHome } from '../../store/place';
import type { OnBranch } from '../change/on-branch';
import { updateWork } from '../change/work';
import { leaveCheckout, stageShared } from './leaving';
import { holderOf, localRefFor } from './tips';

interface BranchMove {
  item: string;
  /** Null for a new branch. */
  tip: string | null;
  commit: string;
  subject: string;
  /** Set where the commit puts this clone's change there, and is no decision. */
  put?: OnBranch;
}

export const branchMoves = new Records<BranchMove>('branchMove');

async function advance(board: Board, { item, tip, commit, subject }: BranchMove): Promise<boolean> {
  const ref = localRefFor(item);
  const holder = holderOf(board, branchFor(item));
  if (holder) {
    const moved = await advanceBranch(holder, { ref, tip, commit, subject });
    if (moved) await writeFiles(holder, await committedFiles(holder, { tip, commit }));
    return moved;
  }
  const now = (await resolveCommit(board, ref)) ?? null;
  if (now === tip) await swapRef(board, ref, tip, commit, `branch: ${item}`);
  return now === tip || now === commit;
}

/** Whether the branch holds the commit. */
export async function finishBranchMove(board: Board): Promise<boolean> {
  const move = branchMoves.read(board);
  if (!move) return false;
  const { item, commit, put } = move;
  try {
    if (!(await advance(board, move))) return false;
    if (put) updateWork(board, item, { branch: put });
    await (put?.run ? leaveCheckout(board, item, commit) : stageShared(atHome(board), commit));
    return true;
  } finally {
    branchMoves.remove(board);
  }
}

/** Call it inside `changeWork`, which has finished any earlier move. */
export async function moveBranch(board: Board, move: BranchMove): Promise<void> {
  const holder = holderOf(board, branchFor(move.item));
  if (holder) await requireQuietGit(holder);
  branchMoves.write(board, move);
  if (!(await finishBranchMove(board))) throw new Refusal({ kind: 'branchMoved' });
}
