// What a report still lacks.
import { count, listOf } from '../text';
import type { Wording } from './words';

export const REPORTS = {
  planIncomplete: ({ parts }: { parts: readonly string[] }) => ({
    code: 'plan-incomplete',
    message: `These parts of the plan are empty: ${listOf(parts)}.`,
    next: 'Fill them in with gateboard_write, then report.',
  }),
  verdictCount: ({ criteria, given }: { criteria: number; given: number }) => ({
    code: 'bad-verdicts',
    message: `The item has ${count(criteria, 'criterion', 'criteria')}, and you gave ${count(given, 'verdict')}.`,
    next: 'Give one {verdict, why} for each criterion, in the order of the brief.',
  }),
} satisfies Wording;
