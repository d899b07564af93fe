// Approving, answering and confirming.
import * as z from 'zod';
import { TDD_MODES } from '../log/events';
import { answerSchema, noteSchema } from '../questions';
import { RUN_KINDS } from '../states';
import { MOST_TOGETHER } from '../views/together';
import { item, name, request, seen } from './parts';

/** What stops a landing until the person has seen it: no report or an open question, their own lines, checks that say nothing. */
export const DOUBTS = ['unreported', 'mixed', 'unproven'] as const;
export type Doubt = (typeof DOUBTS)[number];

/** `anyway`: the doubts that the person has been shown. */
const wishes = { anyway: z.array(z.enum(DOUBTS)).optional(), message: noteSchema.optional() };
const draft = { answers: z.array(answerSchema).max(8), reason: noteSchema };

const several = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodArray<z.ZodObject<Shape, z.core.$strict>> =>
  z.array(z.strictObject(shape)).min(1).max(MOST_TOGETHER);

export const DECIDING = [
  /** `head` names the change that the person saw. */
  request('done', { ...seen, head: name.optional(), commit: z.boolean(), ...wishes }),
  request('approve', { ...seen, tdd: z.enum(TDD_MODES).optional() }),
  request('listApprovals', { ids: z.array(name) }),
  request('approveTogether', { cards: several(seen) }),
  request('listReviews', { ids: z.array(name).optional() }),
  request('confirmTogether', { cards: several({ ...seen, head: name, message: noteSchema.optional() }) }),
  request('revise', { ...seen, note: noteSchema }),
  request('planAgain', seen),
  request('answer', { ...seen, hold: name, ...draft, allow: z.boolean() }),
  request('cancelHold', { ...seen, hold: name, reason: noteSchema }),
  request('saveDraft', { ...item, hold: name, ...draft }),
  request('branch', { ...item, ...wishes }),
  request('commit', { ...item, ...wishes }),
  request('chat', { ...item, for: z.enum(RUN_KINDS), apart: z.boolean().optional() }),
] as const;
