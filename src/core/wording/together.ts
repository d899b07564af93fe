// Why an item is not decided together with others.
import { t } from '../language';
import type { Wording } from './words';

export const TOGETHER = {
  notProvenNow: ({ item, said }: { item: string; said: string }) => ({
    code: 'unproven',
    message: t('{0} cannot be confirmed with the others. {1}', item, said),
    next: t('Open its review.'),
  }),
} satisfies Wording;
