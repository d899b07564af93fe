// What an item waits for, as the person reads it.
import type { NeedReason } from '../card';
import { t } from '../language';
import { listOf } from '../text';
import { describeProblem } from './problems';

export function describeNeed(need: NeedReason): string {
  switch (need.kind) {
    case 'question':
      return need.prompt;
    case 'plan':
    case 'review':
      return need.summary;
    case 'failed':
      return need.failure;
    case 'stopped':
      return `No agent will ${need.for} it until you put it back in the queue.`;
    case 'cancelled':
      return t('Give it to an agent again, or drop it.');
    case 'conflict':
      return 'Two clones decided differently. Choose one.';
    case 'changed':
      return need.parts.length
        ? `Approve it again: ${listOf(need.parts)} changed.`
        : 'It has no contract yet. Approve it.';
    case 'proposal':
      return `item.md says ${need.status}.`;
    case 'removed':
    case 'unverified':
    case 'broken':
      return describeProblem(need.problem);
  }
}
