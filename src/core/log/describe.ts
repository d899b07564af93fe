import { plural, t } from '../language';
import { listOf } from '../text';
import { statusName } from '../wording/status';
import type { Aside, Statement } from './events';

const CLAIMED = {
  plan: () => t('claimed it to plan'),
  implement: () => t('claimed it to implement'),
  verify: () => t('claimed it to verify'),
};

const TESTED = {
  red: () => t('ran the tests: red'),
  green: () => t('ran the tests: green'),
  failing: () => t('ran the tests: failing'),
  void: () => t('ran the tests: no result'),
};

/** What an event did, to follow its actor's name, and the words that came with it. */
export function describeEvent(event: Statement | Aside): { what: string; words?: string } {
  switch (event.type) {
    case 'aside':
      return { what: t('noted something that a later Gateboard shows') };
    case 'created':
      return { what: t('submitted it') };
    case 'moved':
      if (event.data.comments?.length)
        return {
          what: plural(event.data.comments.length, 'sent it back with {0} comment', 'sent it back with {0} comments'),
          words: event.data.note,
        };
      return { what: t('moved it to {0}', statusName(event.data.to)), words: event.data.note };
    case 'approved':
      return { what: t('approved it for {0}', listOf(event.data.contract.scope, Infinity)) };
    case 'revised':
      return { what: t('asked for a revised plan'), words: event.data.note };
    case 'answered':
      return { what: t('answered'), words: event.data.reason };
    case 'cancelled':
      return { what: t('cancelled the hold'), words: event.data.reason };
    case 'stopped':
      return { what: t('stopped a run') };
    case 'requeued':
      return { what: t('put it back in the queue') };
    case 'disregarded':
      return { what: t('disregarded the work on {0}', event.data.branch) };
    case 'settled':
      return { what: t('chose between two decisions') };
    case 'chosen':
      return { what: t('chose one of the reports') };
    case 'landed':
      return { what: t('committed it') };
    case 'undone':
      return { what: t('took that back') };
    case 'claimed':
      return { what: CLAIMED[event.data.for]() };
    case 'tested':
      return { what: TESTED[event.data.outcome]() };
    case 'held':
      return {
        what: plural(event.data.questions.length, 'asked {0} question', 'asked {0} questions'),
        words: event.data.reason,
      };
    case 'reported':
      return { what: t('reported'), words: event.data.summary };
    case 'released':
      return { what: t('gave up'), words: event.data.reason };
    case 'withdrawn':
      return { what: t('handed it back to the queue'), words: event.data.reason };
    case 'missed':
      return { what: t('ended without claiming it'), words: event.data.reason };
  }
}
