// Tests that cannot be run.
import { t } from '../language';
import type { RunKind } from '../states';
import type { Wording } from './words';

// English: these answer an agent that asks for a test run.
export const AGENTS_TESTS = {
  noTestResult: () => ({
    code: 'tests-lost',
    message: 'The test run left no result.',
    next: 'Call gateboard_test again.',
  }),
  runWithoutTests: ({ runKind }: { runKind: RunKind }) => ({
    code: 'wrong-run',
    message: `A run to ${runKind} does not run tests.`,
    next: 'Finish with gateboard_report.',
  }),
  contractWithoutTests: () => ({
    code: 'no-test-command',
    message: 'The contract has no test command.',
    next: 'Finish with gateboard_report.',
  }),
} satisfies Wording;

export const TESTS = {
  badManifest: ({ said }: { said: string }) => ({
    code: 'bad-manifest',
    message: t('package.json cannot be read: {0}', said),
    next: t('Correct it, or give the test command yourself.'),
  }),
  testsKilled: () => ({
    code: 'tests-lost',
    message: t('The test run was killed before it had a result.'),
    next: t('Run the tests again.'),
  }),
  nothingToRetest: ({ item }: { item: string }) => ({
    code: 'no-test-command',
    message: t('The contract of {0} has no test command.', item),
    next: t('Set "test" in .gateboard/config.yml.'),
  }),
  otherTestsRunning: ({ item }: { item: string }) => ({
    code: 'tests-running',
    message: t('The tests of {0} are still running.', item),
    next: t('Try again when they have ended.'),
  }),
} satisfies Wording;
