// Looking at a change, and choosing what it holds.
import * as z from 'zod';
import { DIFF_KINDS } from '../views/review';
import { index, item, name, request } from './parts';

const paths = z.array(name).min(1).max(1000);

export const REVIEWING = [
  request('change', { ...item, action: z.enum(['set-aside', 'bring-back', 'leave', 'discard']) }),
  request('takeIn', { ...item, paths }),
  request('leaveOut', { ...item, paths }),
  request('tryIt', { ...item, window: z.boolean() }),
  request('retest', item),
  request('prove', item),
  request('cancelTests', item),
  /** `line` is of the changed version, from 1. */
  request('openDiff', {
    ...item,
    path: name,
    of: z.enum(DIFF_KINDS),
    line: index.min(1).optional(),
  }),
] as const;
