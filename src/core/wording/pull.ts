// Why an item's branch cannot be made, added to or worked on.
import { t } from '../language';
import { listOf } from '../text';
import type { Wording } from './words';

export const PULL = {
  branchTaken: ({ branch }: { branch: string }) => ({
    code: 'exists',
    message: t('The branch {0} is checked out, or holds other commits.', branch),
    next: t('Rename or delete it, and try again.'),
  }),
  branchSpent: ({ branch }: { branch: string }) => ({
    code: 'exists',
    message: t('The branch {0} is left from a pull request that has been merged.', branch),
    // English: the value is a command.
    next: t('Delete it on the remote if it is still there, run `{0}`, and try again.', 'git fetch --prune'),
  }),
  branchesDiverge: ({ branch }: { branch: string }) => ({
    code: 'in-the-way',
    message: t('Your branch {0} and the one that was fetched each have commits that the other lacks.', branch),
    next: t('Merge the fetched one into yours, or delete yours, and try again.'),
  }),
  branchConflict: ({ branch, paths }: { branch: string; paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: t('What was added to {0} meanwhile conflicts with this change in {1}.', branch, listOf(paths)),
    next: t('Revert that on the branch, or pull it if it came from your main branch, and try again.'),
  }),
  branchFromElsewhere: ({ branch }: { branch: string }) => ({
    code: 'in-the-way',
    message: t('The branch {0} starts from commits that your checked-out branch lacks.', branch),
    next: t('Switch to the branch that it was made from, pull, and try again.'),
  }),
  branchHasNews: ({ item, branch }: { item: string; branch: string }) => ({
    code: 'changed',
    message: t('{0} has changed on {1} meanwhile, and its card now shows that. Nothing was committed.', item, branch),
    next: t('Look at it again, then decide.'),
  }),
  branchLacksEdits: ({ item, branch }: { item: string; branch: string }) => ({
    code: 'changed',
    message: t('The change of {0} has been edited here since it was put on {1}.', item, branch),
    next: t('Put it on the branch again, then confirm it.'),
  }),
  mergedAlready: ({ item, branch }: { item: string; branch: string }) => ({
    code: 'changed',
    message: t('The change of {0} has been merged into {1}. Nothing changed.', item, branch),
    next: t('Switch to that branch and pull, then decide there.'),
  }),
  itemOnBranch: ({ item, branch }: { item: string; branch: string }) => ({
    code: 'on-branch',
    message: t('{0} is on the branch {1}, and not in this checkout.', item, branch),
    next: t('Switch to that branch, or choose Bring into my checkout on its card.'),
  }),
} satisfies Wording;
