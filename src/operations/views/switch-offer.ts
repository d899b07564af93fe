// Whether the board's own uncommitted files would stop a switch to another local branch.
import { shortRef } from '../../core/elsewhere';
import { stoppedSwitches } from '../../git/board-status';
import { committableOfBoard } from '../../runs/pull/reworking';
import type { Board } from '../../store/board';
import { recallBranches } from '../../store/elsewhere';
import { atHome } from '../../store/place';
import { branchOf, linkedWorktrees } from '../../store/worktrees';

const MOST_NAMED = 3;
/** Put on a branch makes these, and nobody needs to switch to one. */
const ITEMS_BRANCHES = 'refs/heads/gateboard/';

export class SwitchOffer {
  private last = { key: '', branches: [] as string[] };

  /** Some of those branches, as of the last `lookElsewhere`. With only one branch, it starts no git. */
  async stoppedBranches(board: Board): Promise<string[]> {
    const { here, tips = {} } = recallBranches(board).memory ?? {};
    const head = tips[here?.ref ?? '']?.[0];
    const local = Object.entries(tips).filter(
      ([ref, [commit]]) => ref.startsWith('refs/heads/') && !ref.startsWith(ITEMS_BRANCHES) && commit !== head,
    );
    if (!head || !local.length) return [];
    const taken = linkedWorktrees(board.gitCommonDir).map(({ top }) => branchOf(top));
    const others = local.filter(([ref]) => !taken.includes(shortRef(ref)));
    const files = others.length ? await committableOfBoard(atHome(board)) : [];
    const key = JSON.stringify([head, others, files]);
    if (key === this.last.key) return this.last.branches;
    const commits = others.map(([, [commit]]) => commit);
    const stopped = new Set(await stoppedSwitches(atHome(board), files, commits));
    const branches = others.flatMap(([ref, [commit]]) => (stopped.has(commit) ? shortRef(ref) : []));
    this.last = { key, branches: branches.slice(0, MOST_NAMED) };
    return this.last.branches;
  }
}
