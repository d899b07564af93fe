import type { LineFinding } from '../proof';

export const TEST_FINDINGS = {
  'asserts-nothing': ['warning', 'This test asserts nothing'],
  'only-runs': ['note', 'This test only shows that the code runs'],
  tautology: ['warning', 'This test asserts only what is always true'],
  'cannot-fail': ['warning', 'The test can pass without this assertion'],
  'tests-a-mock': ['warning', 'This test checks its own mock or copy, not the real code'],
  'test-only': ['warning', 'A test is marked "only", which turns the others off'],
  'test-skipped': ['warning', 'A test is now skipped, or expected to fail'],
  'skipped-here': ['note', 'A test was skipped on this machine'],
  'test-deleted': ['warning', 'An old test was deleted'],
  'assertion-weakened': ['warning', 'An old test now checks less'],
  'loosened-since-red': ['warning', 'A test checks less than it did when it failed'],
  'bent-since-red': ['warning', 'A test expects another answer than it did when it failed'],
  'expectation-changed': ['note', 'An old test now expects something else'],
} as const;

export type TestFinding = LineFinding<keyof typeof TEST_FINDINGS>;
