import * as z from 'zod';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

export const noteSchema = z
  .string()
  .max(LIMITS.noteCharacters, `is over the limit of ${LIMITS.noteCharacters} characters`);
export const filledSchema = noteSchema.regex(/\S/, 'must not be empty');

const QUESTION_TYPES = ['single', 'multiple', 'text'] as const;

const optionSchema = z.object(
  { label: filledSchema, effect: filledSchema, cost: filledSchema, recommended: z.boolean().optional() },
  'must be {label, effect, cost, recommended?}',
);

/** As an agent asks it. */
export const askedQuestionSchema = z.object({
  prompt: filledSchema,
  type: z.enum(QUESTION_TYPES).optional(),
  options: z.array(optionSchema).optional(),
});

/** As the log keeps it. */
export const questionSchema = askedQuestionSchema.required();

/** `choices` are option labels. `text` is the answer to a text question, or "Other" beside a choice. */
export const answerSchema = z.object({ choices: z.array(noteSchema).max(8), text: noteSchema });

export type Question = z.infer<typeof questionSchema>;
export type Answer = z.infer<typeof answerSchema>;

function flaw({ type, options }: Question): string | undefined {
  if (type === 'text') return options.length ? 'is a text question, so it takes no options' : undefined;
  if (options.length < 2 || options.length > 8) return `needs 2 to 8 options, and has ${options.length}`;
  const labels = options.map((option) => option.label.trim().toLowerCase());
  if (labels.includes('other')) return 'has an "Other" option, which the board adds itself';
  if (new Set(labels).size < labels.length) return 'has two options with one label';
  const recommended = options.filter((option) => option.recommended).length;
  return type === 'single' && recommended > 1 ? 'is a single choice, so it can recommend only one option' : undefined;
}

export function checkQuestions(asked: readonly z.infer<typeof askedQuestionSchema>[]): Question[] {
  const next =
    'Ask again with 1 to 8 questions, each {prompt, type: "single" | "multiple" | "text"}. ' +
    'A choice also has 2 to 8 options, each {label, effect, cost, recommended?}.';
  if (asked.length < 1 || asked.length > 8) {
    throw new Refusal('bad-questions', `A hold takes 1 to 8 questions, and this has ${asked.length}.`, next);
  }
  return asked.map(({ prompt, type, options = [] }, index) => {
    const question: Question = { prompt, type: type ?? (options.length ? 'single' : 'text'), options };
    const problem = flaw(question);
    if (problem) throw new Refusal('bad-questions', `Question ${index + 1} ${problem}.`, next);
    return question;
  });
}
