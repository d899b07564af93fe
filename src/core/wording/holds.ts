// Open questions, and answers that cannot be taken.
import type { AnswerFlaw } from '../answers';
import { agentOr, t } from '../language';
import type { Wording } from './words';

export function describeAnswerFlaw(number: number, flaw: AnswerFlaw): string {
  return {
    missing: t('Question {0} has no answer.', number),
    'not-offered': t('Question {0} has a choice that was not offered.', number),
    several: t('Question {0} takes one choice.', number),
  }[flaw];
}

export const HOLDS = {
  badAnswer: ({ number, flaw }: { number: number; flaw: AnswerFlaw }) => ({
    code: 'bad-answer',
    message: describeAnswerFlaw(number, flaw),
    next: t('Answer every question.'),
  }),
  held: () => ({
    code: 'held',
    message: agentOr(
      'This item has an open question, and is frozen until the person answers.',
      t('This item has an open question.'),
    ),
    next: agentOr(
      'The person answers with "Gateboard: Answer Hold". Until then, take other work or stop.',
      t('Answer or cancel the hold first.'),
    ),
  }),
  answerFirst: () => ({
    code: 'held',
    message: t('This item has an open question.'),
    next: t('Answer or cancel the hold first.'),
  }),
  holdClosed: () => ({
    code: 'no-hold',
    message: t('That hold is no longer open.'),
    next: t('Look at the card again.'),
  }),
} satisfies Wording;
