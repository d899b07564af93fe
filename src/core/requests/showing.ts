// What a page wants to be sent.
import * as z from 'zod';
import { ITEM_TYPES } from '../ids';
import { PRIORITIES } from '../priorities';
import { STATUSES } from '../states';
import { index, item, name, request, status } from './parts';

const lane = z.enum(['needs-you', ...STATUSES]);

export const filterSchema = z.strictObject({
  query: z.string().max(1000).optional(),
  status: status.optional(),
  type: z.enum(ITEM_TYPES).optional(),
  label: name.optional(),
  priority: z.enum(PRIORITIES).optional(),
});

export const SHOWING = [
  request('ready', {}),
  /** The stretch of each lane that is in view. A lane that is left out sends only its total. */
  request('watch', {
    filter: filterSchema,
    lanes: z.partialRecord(lane, z.strictObject({ start: index, count: index.max(300) })),
  }),
  /** Whose details to send, and keep sending as they change. */
  request('select', { id: name.optional() }),
  request('flow', {}),
  /** Where a card is that may be out of view. */
  request('locate', item),
  /** Gives a lane's cards from one of them to the row `to`, or else all. */
  request('range', { lane, span: z.strictObject({ from: name, to: index }).optional() }),
] as const;
