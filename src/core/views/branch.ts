// An item that is on its own branch, for a pull request.
import type { TroubleView } from './review';

export interface BranchView {
  name: string;
  /** `away`: it is read from the branch. `home`: the checkout has it too. `gone`: the branch has been deleted. */
  state: 'away' | 'home' | 'gone' | 'checked-out' | 'merged';
  /** The remote-tracking branch into which the host has merged it, and that is still to be pulled. */
  mergedInto?: string;
  /** Its change was made in another clone. */
  fetched: boolean;
  /** Names the change. Confirm done carries it, so that no other is confirmed. */
  head?: string;
  /** The command that pushes what the remote lacks. */
  push?: string;
  /** The remote's branch, where it and the local one each have commits that the other lacks. */
  diverged?: string;
  /** The item is done, and the branch holds other code than was confirmed. */
  outgrown: boolean;
  /** Why it cannot be confirmed. */
  trouble?: TroubleView;
  /** Commits under the change that the remote's main branch lacks, and that the pull request would bring along. */
  beneath: number;
  /** The item has been worked on or edited since it was put there. */
  outdated: boolean;
}
