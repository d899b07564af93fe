// Why a change does not land.
import { listOf } from '../text';
import type { Wording } from './words';

function madeBeside(items: readonly string[], paths: readonly string[]): string {
  const beside = [
    items.length > 0 && `the change of ${listOf(items)}`,
    paths.length > 0 && `your uncommitted work in ${listOf(paths)}`,
  ].filter(Boolean);
  return beside.length ? ` It was made beside ${beside.join(' and ')}, which would not be in the commit.` : '';
}

export const LANDING = {
  otherChangeSeen: ({ item }: { item: string }) => ({
    code: 'changed',
    message: `The change of ${item} is no longer the one that you looked at.`,
    next: 'Look at it again, then decide.',
  }),
  notDone: ({ item }: { item: string }) => ({
    code: 'illegal-move',
    message: `${item} is not done.`,
    next: 'Confirm done commits it.',
  }),
  nothingToCommit: () => ({
    code: 'nothing-to-commit',
    message: 'All of this is committed already.',
    next: 'See `git log` for the commit.',
  }),
  noFinishedChange: ({ item }: { item: string }) => ({
    code: 'no-change',
    message: `This clone holds no finished change of ${item} that has not landed.`,
    next: 'Wait for its report, or use the clone that made it.',
  }),
  branchTaken: ({ branch }: { branch: string }) => ({
    code: 'exists',
    message: `The branch ${branch} is checked out, or holds other commits.`,
    next: 'Rename or delete it, and try again.',
  }),
  landingConflict: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: `The change of ${item} conflicts with newer commits in ${listOf(paths)}, so it cannot land as it is.`,
    next: 'Give it back to a worker, who resolves the conflict.',
  }),
  entangled: ({ item, paths, first }: { item: string; paths: readonly string[]; first: readonly string[] }) => ({
    code: 'entangled',
    message: `In ${listOf(paths)}, the change of ${item} rests on that of ${listOf(first)}, which has not landed. Nothing changed.`,
    next: `Land ${listOf(first)} first, or give ${item} back to a worker.`,
  }),
  needsUncommitted: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'needs-uncommitted',
    message: `The change of ${item} goes on from your uncommitted work in ${listOf(paths)}. Nothing changed.`,
    next: 'Take that work in on the review, or commit it first.',
  }),
  checksCancelled: () => ({
    code: 'cancelled',
    message: 'The checks were cancelled. Nothing changed.',
    next: 'Try again to run them.',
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
    message: `\`${command}\` fails in a clean tree, with the change of ${item} and without it, so nothing shows that the commit would pass.${madeBeside(items, paths)}`,
    next: 'If a clean tree lacks something, mend "setup" in .gateboard/config.yml or name the file in .worktreeinclude. Or confirm done anyway.',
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
    message: `With the change of ${item} on the branch, \`${command}\` fails${tests.length ? `: ${listOf(tests)}` : ''}.${madeBeside(items, paths)} Nothing changed.`,
    next: items.length
      ? 'Land what it needs first, or give it back to a worker.'
      : paths.length
        ? 'Take in what it needs, or give it back to a worker.'
        : 'Fix it and take the fix in, or give it back to a worker.',
  }),
  stagedClash: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: `What is staged for ${listOf(paths)} clashes with the change of ${item}, and is not what is on disk. Nothing changed.`,
    next: 'Stage those files as they are now, or unstage them, and try again.',
  }),
  landingBlocked: ({ item, paths }: { item: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: `Uncommitted work in ${listOf(paths)} is in the way of the change of ${item}. Nothing changed.`,
    next: 'Commit, stash or move that work, and try again.',
  }),
  mixedLines: ({ paths }: { paths: readonly string[] }) => ({
    code: 'mixed',
    message: `In ${listOf(paths)}, the run went on from lines that somebody else had edited, so the change holds that edit too.`,
    next: 'Look at those files on the review, and confirm done anyway or leave them out.',
  }),
  changedWhileLanding: ({ item }: { item: string }) => ({
    code: 'changed',
    message: `${item} has changed meanwhile. Nothing was committed.`,
    next: 'Look at it again, then decide.',
  }),
  branchMoved: () => ({
    code: 'git-busy',
    message: 'The branch has just moved. Nothing changed.',
    next: 'Try again.',
  }),
  otherChangeInTheWay: ({ item, other, paths }: { item: string; other: string; paths: readonly string[] }) => ({
    code: 'in-the-way',
    message: `The change of ${other}, which is in your checkout, is in the way of that of ${item} in ${listOf(paths)}. Nothing changed.`,
    next: `Land ${other} first, or set it aside on its card.`,
  }),
} satisfies Wording;
