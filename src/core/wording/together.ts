// Why an item is not decided together with others.
import { t } from '../language';
import type { Wording } from './words';

export const TOGETHER = {
  notProvenNow: ({ item }: { item: string }) => ({
    code: 'unproven',
    message: t('{0} is no longer proven and ready to land.', item),
    next: t('Open its review.'),
  }),
} satisfies Wording;
