import type { Answer, Question } from './questions';

export type AnswerFlaw = 'missing' | 'not-offered' | 'several';

/** Why this does not answer the question, or nothing if it does. */
export function answerFlaw(question: Question, answer: Answer | undefined): AnswerFlaw | undefined {
  const given = answer ? answer.choices.length + (answer.text.trim() ? 1 : 0) : 0;
  if (!answer || !given) return 'missing';
  if (answer.choices.some((choice) => !question.options.some((option) => option.label === choice))) {
    return 'not-offered';
  }
  return question.type === 'single' && given > 1 ? 'several' : undefined;
}

export function answerText(answer: Answer | undefined): string {
  if (!answer) return '';
  return [...answer.choices, answer.text.trim()].filter(Boolean).join('; ');
}
