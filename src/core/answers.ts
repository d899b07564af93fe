import type { Answer, Question } from './questions';

/** Why this does not answer the question, or nothing if it does. */
export function answerFlaw(question: Question, answer: Answer | undefined): string | undefined {
  const given = answer ? answer.choices.length + (answer.text.trim() ? 1 : 0) : 0;
  if (!answer || !given) return 'has no answer';
  if (answer.choices.some((choice) => !question.options.some((option) => option.label === choice))) {
    return 'has a choice that was not offered';
  }
  return question.type === 'single' && given > 1 ? 'takes one choice' : undefined;
}

export function answerText(answer: Answer | undefined): string {
  if (!answer) return '';
  return [...answer.choices, answer.text.trim()].filter(Boolean).join('; ');
}
