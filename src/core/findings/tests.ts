import { t } from '../language';
import type { LineFinding } from '../proof';

export const TEST_FINDINGS = {
  'asserts-nothing': ['warning', () => t('This test asserts nothing')],
  'only-runs': ['note', () => t('This test only shows that the code runs')],
  tautology: ['warning', () => t('This test asserts only what is always true')],
  'cannot-fail': ['warning', () => t('The test can pass without this assertion')],
  'tests-a-mock': ['warning', () => t('This test checks its own mock or copy, not the real code')],
  'test-only': ['warning', () => t('A test is marked "only", which turns the others off')],
  'test-skipped': ['warning', () => t('A test is now skipped, or expected to fail')],
  'skipped-here': ['note', () => t('A test was skipped on this machine')],
  'test-deleted': ['warning', () => t('An old test was deleted')],
  'assertion-weakened': ['warning', () => t('An old test now checks less')],
  'loosened-since-red': ['warning', () => t('A test checks less than it did when it failed')],
  'bent-since-red': ['warning', () => t('A test expects another answer than it did when it failed')],
  'expectation-changed': ['note', () => t('An old test now expects something else')],
} as const;

export type TestFinding = LineFinding<keyof typeof TEST_FINDINGS>;
