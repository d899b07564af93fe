// Why a change does not land.
import { sentences, t } from '../language';
import { listOf } from '../text';
import type { Wording } from './words';

function madeBeside(items: readonly string[], paths: readonly string[]): string | false {
  if (items.length && paths.length)
    return t(
      'It was made beside the change of {0} and your uncommitted work in {1}, which would not be in the commit.',
      listOf(items),
      listOf(paths),
    );
  if (items.length) return t('It was made beside the change of {0}, which would not be in the commit.', listOf(items));
  return (
    paths.length > 0 &&
    t('It was made beside your uncommitted work in {0}, which would not be in the commit.', listOf(paths))
  );
}

export const LANDING = {
  otherChangeSeen: ({ item }: { item: string }) => ({
    code: 'changed',
    message: t('The change of {0} is no longer the one that you looked at.', item),
    next: t('Look at it again, then decide.'),
  }),
  notDone: ({ item }: { item: string }) => ({
    code: 'illegal-move',
    message: t('{0} is not done.', item),
    next: t('Confirm done commits it.'),
  }),
  nothingToCommit: () => ({
    code: 'nothing-to-commit',
    message: t('All of this is committed already.'),
    next: t('See `git log` for the commit.'),
  }),
  noFinishedChange: ({ item }: { item: string }) => ({
    code: 'no-change',
    message: t('This clone holds no finished change of {0} that has not landed.', item),
    next: t('Wait for its report, or use the clone that made it.'),
  }),
  landingConflict: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: t(
      'The change of {0} conflicts with newer commits in {1}, so it cannot land as it is.',
      item,
      listOf(paths),
    ),
    next: t('Give it back to a worker, who resolves the conflict.'),
  }),
  entangled: ({ item, paths, first }: { item: string; paths: readonly string[]; first: readonly string[] }) => ({
    code: 'entangled',
    message: t(
      'In {0}, the change of {1} rests on that of {2}, which has not landed. Nothing changed.',
      listOf(paths),
      item,
      listOf(first),
    ),
    next: t('Land {0} first, or give {1} back to a worker.', listOf(first), item),
  }),
  needsUncommitted: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'needs-uncommitted',
    message: t('The change of {0} goes on from your uncommitted work in {1}. Nothing changed.', item, listOf(paths)),
    next: t('Take that work in on the review, or commit it first.'),
  }),
  checksCancelled: () => ({
    code: 'cancelled',
    message: t('The checks were cancelled. Nothing changed.'),
    next: t('Try again to run them.'),
  }),
  unproven: ({
    item,
    command,
    items,
    paths,
  }: {
    item: string;
    command: string;
    items: readonly string[];
    paths: readonly string[];
  }) => ({
    code: 'unproven',
    message: sentences(
      t(
        '`{0}` fails in a clean tree, with the change of {1} and without it, so nothing shows that the commit would pass.',
        command,
        item,
      ),
      madeBeside(items, paths),
    ),
    next: t(
      'If a clean tree lacks something, mend "setup" in .gateboard/config.yml or name the file in .worktreeinclude. Or confirm done anyway.',
    ),
  }),
  checksFailed: ({
    item,
    command,
    tests,
    items,
    paths,
  }: {
    item: string;
    command: string;
    tests: readonly string[];
    items: readonly string[];
    paths: readonly string[];
  }) => ({
    code: 'checks-failed',
    message: sentences(
      tests.length
        ? t('With the change of {0} on the branch, `{1}` fails: {2}.', item, command, listOf(tests))
        : t('With the change of {0} on the branch, `{1}` fails.', item, command),
      madeBeside(items, paths),
      t('Nothing changed.'),
    ),
    next: items.length
      ? t('Land what it needs first, or give it back to a worker.')
      : paths.length
        ? t('Take in what it needs, or give it back to a worker.')
        : t('Fix it and take the fix in, or give it back to a worker.'),
  }),
  stagedClash: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: t(
      'What is staged for {0} clashes with the change of {1}, and is not what is on disk. Nothing changed.',
      listOf(paths),
      item,
    ),
    next: t('Stage those files as they are now, or unstage them, and try again.'),
  }),
  landingBlocked: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: t('Uncommitted work in {0} is in the way of the change of {1}. Nothing changed.', listOf(paths), item),
    next: t('Commit, stash or move that work, and try again.'),
  }),
  mixedLines: ({ paths }: { paths: readonly string[] }) => ({
    code: 'mixed',
    message: t(
      'In {0}, the run went on from lines that somebody else had edited, so the change holds that edit too.',
      listOf(paths),
    ),
    next: t('Look at those files on the review, and confirm done anyway or leave them out.'),
  }),
  changedWhileLanding: ({ item }: { item: string }) => ({
    code: 'changed',
    message: t('{0} has changed meanwhile. Nothing was committed.', item),
    next: t('Look at it again, then decide.'),
  }),
  branchMoved: () => ({
    code: 'git-busy',
    message: t('The branch has just moved. Nothing changed.'),
    next: t('Try again.'),
  }),
  otherChangeInTheWay: ({ item, other, paths }: { item: string; other: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: t(
      'The change of {0}, which is in your checkout, is in the way of that of {1} in {2}. Nothing changed.',
      other,
      item,
      listOf(paths),
    ),
    next: t('Land {0} first, or set it aside on its card.', other),
  }),
} satisfies Wording;
