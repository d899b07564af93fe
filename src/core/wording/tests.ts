// Tests that cannot be run.
import type { RunKind } from '../states';
import type { Wording } from './words';

export const TESTS = {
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
  badManifest: ({ said }: { said: string }) => ({
    code: 'bad-manifest',
    message: `package.json cannot be read: ${said}`,
    next: 'Correct it, or give the test command yourself.',
  }),
  testsKilled: () => ({
    code: 'tests-lost',
    message: 'The test run was killed before it had a result.',
    next: 'Run the tests again.',
  }),
  nothingToRetest: ({ item }: { item: string }) => ({
    code: 'no-test-command',
    message: `The contract of ${item} has no test command.`,
    next: 'Set "test" in .gateboard/config.yml.',
  }),
  otherTestsRunning: ({ item }: { item: string }) => ({
    code: 'tests-running',
    message: `The tests of ${item} are still running.`,
    next: 'Try again when they have ended.',
  }),
} satisfies Wording;
