// Questions that cannot be asked, and answers that cannot be taken.
import type { AnswerFlaw } from '../answers';
import { preview } from '../text';
import type { Wording } from './words';

const ASK_AGAIN =
  'Ask again with 1 to 8 questions, each {prompt, type: "single" | "multiple" | "text"}. ' +
  'A choice also has 2 to 8 options, each {label, effect, cost, recommended?}.';

export function describeAnswerFlaw(number: number, flaw: AnswerFlaw): string {
  return {
    missing: `Question ${number} has no answer.`,
    'not-offered': `Question ${number} has a choice that was not offered.`,
    several: `Question ${number} takes one choice.`,
  }[flaw];
}

export const HOLDS = {
  questionCount: ({ asked }: { asked: number }) => ({
    code: 'bad-questions',
    message: `A hold takes 1 to 8 questions, and this has ${asked}.`,
    next: ASK_AGAIN,
  }),
  pathsWithoutImplementing: () => ({
    code: 'bad-paths',
    message: 'Only an implementation can ask for paths.',
    next: "Put them in the plan's scope, and ask without paths.",
  }),
  modeWithoutImplementing: () => ({
    code: 'bad-value',
    message: 'Only an implementation can ask for another tdd mode.',
    next: "Name it in the plan's front matter, and ask without tdd.",
  }),
  askedModeNeedsTests: () => ({
    code: 'no-test-command',
    message: 'That tdd mode needs a test command, and the contract has none.',
    next: 'Ask without tdd, and say in a question that the project needs a test command.',
  }),
  askedPathOutside: ({ glob }: { glob: string }) => ({
    code: 'bad-paths',
    message: `"${preview(glob, 80)}" is not inside the project.`,
    next: "Give globs from the board's root, such as src/**.",
  }),
  optionsForText: ({ number }: { number: number }) => ({
    code: 'bad-questions',
    message: `Question ${number} is a text question, so it takes no options.`,
    next: ASK_AGAIN,
  }),
  optionCount: ({ number, options }: { number: number; options: number }) => ({
    code: 'bad-questions',
    message: `Question ${number} needs 2 to 8 options, and has ${options}.`,
    next: ASK_AGAIN,
  }),
  otherOption: ({ number }: { number: number }) => ({
    code: 'bad-questions',
    message: `Question ${number} has an "Other" option, which the board adds itself.`,
    next: ASK_AGAIN,
  }),
  repeatedLabel: ({ number }: { number: number }) => ({
    code: 'bad-questions',
    message: `Question ${number} has two options with one label.`,
    next: ASK_AGAIN,
  }),
  severalRecommended: ({ number }: { number: number }) => ({
    code: 'bad-questions',
    message: `Question ${number} is a single choice, so it can recommend only one option.`,
    next: ASK_AGAIN,
  }),
  badAnswer: ({ number, flaw }: { number: number; flaw: AnswerFlaw }) => ({
    code: 'bad-answer',
    message: describeAnswerFlaw(number, flaw),
    next: 'Answer every question.',
  }),
  held: () => ({
    code: 'held',
    message: 'This item has an open question, and is frozen until the person answers.',
    next: 'The person answers with "Gateboard: Answer Hold". Until then, take other work or stop.',
  }),
  answerFirst: () => ({
    code: 'held',
    message: 'This item has an open question.',
    next: 'Answer or cancel the hold first.',
  }),
  holdClosed: () => ({
    code: 'no-hold',
    message: 'That hold is no longer open.',
    next: 'Look at the card again.',
  }),
} satisfies Wording;
