import { Refusal } from '../../core/refusal';
import { requireQuietGit, runPostCommitHook } from '../../git/commit';
import { boardCommits, finishBoardCommit, makeBoardCommit } from '../../runs/branches/board-commit';
import { committableOfBoard, itemsOwedToBranches } from '../../runs/pull/reworking';
import { catchUp, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { atHome, BOARD_FOLDER } from '../../store/place';
import { branchOf } from '../../store/worktrees';

// English: it is stored.
export const BOARD_COMMIT_MESSAGE = 'Update the board';

/** What Commit Board would commit. `files` are those that belong to no item, and `branch` is empty if there is none. */
export async function boardToCommit(
  board: Board,
): Promise<{ branch: string; items: string[]; files: string[]; leftOut: string[] }> {
  const home = atHome(board);
  await catchUp(board);
  await requireQuietGit(home);
  const paths = (await committableOfBoard(home)).map(({ path }) => path.slice(BOARD_FOLDER.length + 1));
  if (!paths.length) throw new Refusal({ kind: 'nothingToCommit' });
  const itemOf = (file: string): string | undefined => /^items\/([^/]+)\//.exec(file)?.[1];
  return {
    branch: branchOf(home.root),
    items: [...new Set(paths.flatMap((file) => itemOf(file) ?? []))],
    files: [...new Set(paths.filter((file) => !itemOf(file)))],
    leftOut: itemsOwedToBranches(home),
  };
}

/** Commits the board's folder as it is on disk, in the worktree that holds it, and gives the commit. */
export async function commitBoard(board: Board, message = ''): Promise<string> {
  const home = atHome(board);
  await changeWork(board, () => requireQuietGit(home));
  const advance = await makeBoardCommit(home, message.trim() || BOARD_COMMIT_MESSAGE);
  await changeWork(board, async () => {
    await requireQuietGit(home);
    boardCommits.write(board, advance);
    if (!(await finishBoardCommit(board))) throw new Refusal({ kind: 'branchMoved' });
  });
  await runPostCommitHook(home);
  return advance.commit;
}
