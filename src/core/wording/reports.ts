// English: only an agent reports. This is what its report still lacks.
import type { Judgement } from '../evidence';
import { count, listOf, preview } from '../text';
import type { Wording } from './words';

function untilGreen(run: string): string {
  return `Call gateboard_test ${run} until it is green, then report.`;
}

type Last = Pick<Judgement, 'outcome' | 'why' | 'cause'>;

const AFTER_VOID =
  'This is neither red nor green. Mend the cause and call gateboard_test again; if you cannot, ask with gateboard_hold.';

function untilRed(run: string, last: Last | undefined): string {
  const skip =
    'If no honest test can fail first, as for a rename, a snapshot or a bump, call it with skipRed and the reason.';
  if (last?.outcome === 'void') return AFTER_VOID;
  if (last?.cause === 'source-changed')
    return `Undo your own changes to the source, keep the failing test, and call gateboard_test ${run} again. ${skip}`;
  return `Write a failing test, and change nothing else yet. Then call gateboard_test ${run} to record red. ${skip}`;
}

function afterFailure(run: string, { outcome }: Last): string {
  if (outcome === 'void') return AFTER_VOID;
  return outcome === 'red'
    ? `Red is recorded. Now make the tests pass without weakening them, and call gateboard_test ${run}.`
    : `Fix the failures, and call gateboard_test ${run} again.`;
}

const RESTORE_TEST =
  'Put the failing test back under its name, make it pass, and call gateboard_test. If the test was wrong, call gateboard_test with skipRed and say why.';

type LikelyOrigin = { item?: string; commit: string; subject: string };

function originFlaw(typed: string, unknown: boolean): string {
  if (!typed) return "A bug's report must name its origin.";
  return unknown
    ? 'An unknown origin needs a reason.'
    : `"${preview(typed, 60)}" is neither another item nor a commit.`;
}

function likelyOrigins(likely: readonly LikelyOrigin[]): string {
  const names = likely.map(({ item, commit, subject }) => `${item ?? commit.slice(0, 12)} ("${preview(subject, 80)}")`);
  return names.length ? ` The lines that the fix changed come from ${names.join(', ')}.` : '';
}

export const REPORTS = {
  planIncomplete: ({ parts }: { parts: readonly string[] }) => ({
    code: 'plan-incomplete',
    message: `These parts of the plan are empty: ${listOf(parts)}.`,
    next: 'Fill them in with gateboard_write, then report.',
  }),
  verdictCount: ({ criteria, given }: { criteria: number; given: number }) => ({
    code: 'bad-verdicts',
    message: `The item has ${count(criteria, 'criterion', 'criteria')}, and you gave ${count(given, 'verdict')}.`,
    next: 'Give one {verdict, why} for each criterion, in the order of the brief.',
  }),
  ownTestsRunning: ({ run }: { run: string }) => ({
    code: 'tests-running',
    message: 'The tests are still running.',
    next: untilGreen(run),
  }),
  notTested: ({ run }: { run: string }) => ({
    code: 'no-green',
    message: 'The board has not run the tests in this run.',
    next: `Make the change inside the scope. ${untilGreen(run)}`,
  }),
  notGreen: ({ run, last }: { run: string; last: Last }) => ({
    code: 'no-green',
    message: `The last test run did not pass. ${last.why ?? ''}`.trim(),
    next: afterFailure(run, last),
  }),
  changedAfterGreen: ({ run, paths }: { run: string; paths: readonly string[] }) => ({
    code: 'changed-after-green',
    message: `The tree changed after green: ${listOf(paths)}.`,
    next: untilGreen(run),
  }),
  noTestChange: () => ({
    code: 'no-test-change',
    message: 'No test differs from before the item began.',
    next: RESTORE_TEST,
  }),
  testRemoved: ({ tests }: { tests: readonly string[] }) => ({
    code: 'test-removed',
    message: tests.length
      ? `The test that failed at red was deleted or skipped, not fixed: ${preview(listOf(tests), 1000)}.`
      : 'The test that failed at red was deleted or skipped, not fixed.',
    next: RESTORE_TEST,
  }),
  markersLeft: ({ paths }: { paths: readonly string[] }) => ({
    code: 'merge-conflict',
    message: `Conflict markers are left in ${listOf(paths)}.`,
    next: 'Resolve them, keeping what both sides meant, and test again.',
  }),
  strayChange: ({ paths }: { paths: readonly string[] }) => ({
    code: 'stray-change',
    message: `A command changed files beyond this run's rights: ${listOf(paths)}.`,
    next: 'Put those files back as they were, or ask for them by calling gateboard_hold with `paths`.',
  }),
  noRed: ({ run, last }: { run: string; last?: Last }) => ({
    code: 'no-red',
    message: 'No red is recorded: the board has not seen a test fail before the source changed.',
    next: untilRed(run, last),
  }),
  noReview: ({ item, status }: { item: string; status: string }) => ({
    code: 'wrong-status',
    message: `${item} is ${status}, so it has no review.`,
    next: 'Ask again when it has been reported.',
  }),
  noOrigin: ({ typed, unknown, likely }: { typed: string; unknown: boolean; likely: readonly LikelyOrigin[] }) => ({
    code: 'no-origin',
    message: originFlaw(typed, unknown) + likelyOrigins(likely),
    next: 'Report again with origin: an item id, a commit id, or "unknown: <why>".',
  }),
} satisfies Wording;
