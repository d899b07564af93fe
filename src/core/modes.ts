// The tdd modes, as the person reads them.
import { t } from './language';
import type { TddMode } from './log/events';

export const MODE_WORDS: Readonly<Record<TddMode, { label: string; effect: string }>> = {
  get 'red-green'() {
    return { label: t('Test first'), effect: t('A report is refused unless its tests fail without the change.') };
  },
  get auto() {
    return {
      label: t('Test first, where a test can fail'),
      effect: t('If no test needs the change, the review warns you.'),
    };
  },
  get green() {
    return { label: t('The tests must pass'), effect: t('No new test is needed, as in a refactoring.') };
  },
  get none() {
    return { label: t('No tests'), effect: t('No test has to pass, as for prose.') };
  },
};

export function describeMode(mode: TddMode): string {
  const { label, effect } = MODE_WORDS[mode];
  return t('{0} (tdd: {1}). {2}', label, mode, effect);
}
