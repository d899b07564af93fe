import type { Problem } from '../problems';
import { describeProblem } from './problems';

/** Why a live run has no rights for now. */
export type Suspension =
  | { kind: 'worktreeGone' | 'claimGone' | 'conflict' | 'ended' }
  | { kind: 'branchSwitched'; from?: string; to?: string }
  | { kind: 'unreadable'; problem: Problem };

export function describeSuspension(suspension: Suspension): string {
  switch (suspension.kind) {
    case 'worktreeGone':
      return 'Its worktree is gone. What it saved is kept, and the run can still be released.';
    case 'branchSwitched':
      return `The branch was switched from "${suspension.from}" to "${suspension.to}".`;
    case 'unreadable':
      return describeProblem(suspension.problem);
    case 'claimGone':
      return 'Its claim is gone from the log, by a stash, a reset or a decision from another clone.';
    case 'conflict':
      return 'Two decisions about its item disagree.';
    case 'ended':
      return 'A decision has ended it.';
  }
}
