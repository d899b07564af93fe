// Looking at a change, and choosing what it holds.
import * as z from 'zod';
import { commentSchema } from '../log/events';
import { noteSchema } from '../questions';
import { DIFF_KINDS } from '../views/review';
import { index, item, name, request, seen } from './parts';

const paths = z.array(name).min(1).max(1000);

export const REVIEWING = [
  request('change', { ...item, action: z.enum(['set-aside', 'bring-back', 'leave', 'discard']) }),
  request('takeIn', { ...item, paths }),
  request('leaveOut', { ...item, paths }),
  request('tryIt', { ...item, window: z.boolean() }),
  request('retest', item),
  request('prove', item),
  request('cancelTests', item),
  /** For a pull request: the command that pushes the item's branch, or the review as Markdown. */
  request('copyForPull', { ...item, what: z.enum(['command', 'description']) }),
  /** `line` is of the changed version, from 1. */
  request('openDiff', {
    ...item,
    path: name,
    of: z.enum(DIFF_KINDS),
    line: index.min(1).optional(),
  }),
  /** Every file in one diff. `from` is the first file's place among them, for a change that opens in parts. */
  request('openChanges', { ...item, of: z.enum(DIFF_KINDS), from: index.optional() }),
  request('openComment', { ...item, comment: name }),
  /** Gives the unsent comments of each. */
  request('unsentComments', { ids: z.array(name) }),
  request('deleteComments', { ...item, comments: z.array(name).min(1) }),
  /** `comments` are those that the page showed. */
  request('sendBack', {
    cards: z.array(z.strictObject({ ...seen, comments: z.array(commentSchema) })).min(1),
    note: noteSchema.optional(),
    cannotLand: z.boolean().optional(),
  }),
] as const;
