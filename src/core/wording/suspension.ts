import { t } from '../language';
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
      return t('Its worktree is gone. What it saved is kept, and the run can still be released.');
    case 'branchSwitched':
      return t('The branch was switched from "{0}" to "{1}".', suspension.from ?? 'HEAD', suspension.to ?? 'HEAD');
    case 'unreadable':
      return describeProblem(suspension.problem);
    case 'claimGone':
      return t('Its claim is gone from the log, by a stash, a reset or a decision from another clone.');
    case 'conflict':
      return t('Two decisions about its item disagree.');
    case 'ended':
      return t('A decision has ended it.');
  }
}
