// English: why a range of commits cannot be checked, and what is wrong with one, for a terminal or a CI log.
import { listOf } from '../text';
import type { Wording } from './words';

export const RANGE = {
  badRange: ({ typed }: { typed: string }) => ({
    code: 'usage',
    message: `"${typed}" is not a range of the form A..B.`,
    next: 'Give the branch that is merged into, two dots, and the one to check, as in: --range origin/main..HEAD',
  }),
  noSuchCommit: ({ name }: { name: string }) => ({
    code: 'not-found',
    message: `"${name}" names no commit in this clone.`,
    next: 'Fetch it with `git fetch origin`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.',
  }),
  shallowClone: () => ({
    code: 'shallow',
    message: 'This clone is shallow, so it lacks history that the check reads.',
    next: 'Run `git fetch --unshallow`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.',
  }),
  noBoardInRange: () => ({
    code: 'no-board',
    message: 'Neither end of the range has a board in this folder, or in one above it.',
    next: 'Run the check in the folder that holds .gateboard/.',
  }),
  itemNotCommitted: () => ({
    code: 'not-found',
    message: 'No log of this item is committed.',
    next: "Commit the item's folder, or mend the trailer.",
  }),
  notConfirmed: ({ isDone }: { isDone: boolean }) => ({
    code: 'not-done',
    message: isDone ? 'It was marked done, but no done names a change.' : 'No person has confirmed it done.',
    next: `Have a person ${isDone ? 'reopen it, and confirm it in a clone that holds its change' : 'review the change and confirm it'}. Then commit the item's folder.`,
  }),
  confirmedUnapproved: () => ({
    code: 'not-approved',
    message: 'It was confirmed without an approval that counts.',
    next: 'Have a person reopen it, approve it and confirm it.',
  }),
  sealedByAddedKey: ({ keys }: { keys: readonly string[] }) => ({
    code: 'unverified',
    message: `It is sealed with a key that this range itself adds: ${listOf(keys)}.`,
    next: 'Merge that key first, in a pull request of its own. Or have somebody whose key is merged decide instead.',
  }),
  sealedByUnknownKey: () => ({
    code: 'unverified',
    message: 'It is sealed with a key that is not in people/ at the start of the range.',
    next: 'Merge that key first, in a pull request of its own. Or have somebody whose key is merged decide instead.',
  }),
  changedAfterDone: () => ({
    code: 'changed',
    message: 'The change is not the one that was confirmed.',
    next: 'Restore that change, and merge if a rebase or a squash altered it. Or have a person reopen the item and confirm this one.',
  }),
  committedOutsideScope: ({ paths }: { paths: readonly string[] }) => ({
    code: 'outside-scope',
    message: `It changes files outside the approved scope: ${listOf(paths)}.`,
    next: 'Take those files out, or have a person confirm a change that holds them.',
  }),
  doneUsedTwice: ({ commit }: { commit: string }) => ({
    code: 'used-twice',
    message: `The done for this change was used already, by ${commit.slice(0, 10)}.`,
    next: 'Rebase, and leave this commit out. To make the change again, have a person reopen the item and confirm it.',
  }),
  itemsInseparable: ({ paths }: { paths: readonly string[] }) => ({
    code: 'inseparable',
    message: `Several confirmed changes touch ${listOf(paths)}, and this one commit is not exactly their sum, so they cannot be told apart.`,
    next: 'Push these items with a commit for each, as they were before the squash. If the squash is merged already, start the range after it.',
  }),
  mergeWithOwnCode: () => ({
    code: 'changed',
    message: 'The code of this merge is not what git makes of its parents, and no done names it.',
    next: 'Take the trailer out of its message, and review it with `git show --remerge-diff`.',
  }),
  retirementUndone: ({ key }: { key: string }) => ({
    code: 'retired-key',
    message: `The range would undo the retirement of ${key}, which stays retired.`,
    next: 'Restore what it removes from people/, and take out any retirement of the key that sealed this one.',
  }),
} satisfies Wording;
