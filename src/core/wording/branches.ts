// What is said of other branches.
import type { Elsewhere } from '../elsewhere';
import { t } from '../language';
import { listOf } from '../text';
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
  boardKeepsChanging: () => ({
    code: 'changed',
    message: t("The board's files kept changing while they were read."),
    next: t('Nothing changed. Try again in a moment.'),
  }),
  boardFilesUnstored: ({ paths }: { paths: string[] }) => ({
    code: 'commit-failed',
    message: t('These files of the board are too large or cannot be read: {0}', listOf(paths)),
    next: t('Move them away or have git ignore them, then try again.'),
  }),
} satisfies Wording;
