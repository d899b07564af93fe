// What an item waits for, as the person reads it.
import type { NeedReason } from '../card';
import { describeParts } from '../contract-parts';
import { t } from '../language';
import { preview } from '../text';
import { describeProblem } from './problems';
import { statusName } from './status';

/** The index keeps these words for every card. */
export const NEED_CHARACTERS = 200;

export function describeNeed(need: NeedReason): string {
  return preview(inFull(need), NEED_CHARACTERS);
}

function inFull(need: NeedReason): string {
  switch (need.kind) {
    case 'question':
      return need.prompt;
    case 'plan':
    case 'review':
      return need.summary;
    case 'failed':
      return need.failure;
    case 'stopped':
      return {
        plan: t('No agent will plan it until you put it back in the queue.'),
        implement: t('No agent will implement it until you put it back in the queue.'),
        verify: t('No agent will verify it until you put it back in the queue.'),
      }[need.for];
    case 'cancelled':
      return t('Give it to an agent again, or drop it.');
    case 'conflict':
      return t('Two clones decided differently. Choose one.');
    case 'rivals':
      return t('It was implemented more than once. Choose the report to review.');
    case 'changed':
      return need.parts.length
        ? t('Approve it again: {0} changed.', describeParts(need.parts))
        : t('It has no contract yet. Approve it.');
    case 'proposal':
      return t('item.md says {0}.', statusName(need.status));
    case 'removed':
    case 'unverified':
    case 'broken':
      return describeProblem(need.problem);
  }
}
