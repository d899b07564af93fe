// The tdd modes, as the person reads them.
import type { TddMode } from './log/events';

export const MODE_WORDS: Record<TddMode, { label: string; effect: string }> = {
  'red-green': { label: 'Test first', effect: 'A report is refused unless its tests fail without the change.' },
  auto: { label: 'Test first, where a test can fail', effect: 'If no test needs the change, the review warns you.' },
  green: { label: 'The tests must pass', effect: 'No new test is needed, as in a refactoring.' },
  none: { label: 'No tests', effect: 'No test has to pass, as for prose.' },
};

export function describeMode(mode: TddMode): string {
  const { label, effect } = MODE_WORDS[mode];
  return `${label} (tdd: ${mode}). ${effect}`;
}
