// English: only an agent asks. These are the questions that cannot be asked.
import { preview } from '../text';
import type { Wording } from './words';

const ASK_AGAIN =
  'Ask again with 1 to 8 questions, each {prompt, type: "single" | "multiple" | "text"}. ' +
  'A choice also has 2 to 8 options, each {label, effect, cost, recommended?}.';

export const ASKING = {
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
} satisfies Wording;
