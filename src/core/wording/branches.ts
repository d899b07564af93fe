// What is said of other branches.
import type { Elsewhere } from '../elsewhere';
import { t } from '../language';
import type { Wording } from './words';

export function describeElsewhere({ state, branch, gone }: Elsewhere): string {
  if (state === 'done') return gone ? t('Was done on {0}', branch) : t('Done on {0}', branch);
  return gone ? t('Was in review on {0}', branch) : t('In review on {0}', branch);
}

export const BRANCHES = {
  notElsewhere: () => ({
    code: 'changed',
    message: t('What other branches hold of this item has changed.'),
    next: t('Look at its card again.'),
  }),
} satisfies Wording;
