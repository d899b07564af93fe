// An item that is worked on again has its files in the checkout and on its branch. Only the branch may get them: a host
// cannot merge two commits that each add to a log.
import { branchFor, isBranchFor } from '../../core/elsewhere';
import { isClosed } from '../../core/states';
import { type Uncommitted, uncommittedOfBoard } from '../../git/board-status';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { branchOf } from '../../store/worktrees';
import { works } from '../change/work';
import { folderOf } from './folders';
import { itemBranches, tipsOf } from './tips';

/** The items whose branch still waits for their files. With no remote there is no host, and so none does. */
export function itemsOwedToBranches(board: Board): string[] {
  const branches = itemBranches(board);
  if (!branches.length || !Object.keys(tipsOf(board)).some((ref) => ref.startsWith('refs/remotes/'))) return [];
  return works.all(board).flatMap(({ item, branch }) => {
    const found = branch && branches.some(([ref]) => isBranchFor(item, ref)) && loadItem(board, item);
    const isElsewhere = found && !found.away && branchOf(board.root) !== branchFor(item);
    return isElsewhere && !isClosed(found.history.state.status) ? item : [];
  });
}

/** Leaves out the files of those items. */
export function withoutOwed<File extends { path: string }>(home: Board, files: readonly File[]): File[] {
  const owed = itemsOwedToBranches(home).map((item) => `${folderOf(item)}/`);
  return files.filter(({ path }) => !owed.some((folder) => path.startsWith(folder)));
}

/** The board's uncommitted files that belong on the checked-out branch. */
export async function committableOfBoard(home: Board): Promise<Uncommitted[]> {
  return withoutOwed(home, await uncommittedOfBoard(home));
}
