import * as z from 'zod';
import { LIMITS } from './limits';
import { Refusal } from './refusal';
import type { Reason } from './wording/reasons';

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

/** `number` is the question's place in its hold, from 1. */
function flawOf({ type, options }: Question, number: number): Reason | undefined {
  if (type === 'text') return options.length ? { kind: 'optionsForText', number } : undefined;
  if (options.length < 2 || options.length > 8) return { kind: 'optionCount', number, options: options.length };
  const labels = options.map((option) => option.label.trim().toLowerCase());
  if (labels.includes('other')) return { kind: 'otherOption', number };
  if (new Set(labels).size < labels.length) return { kind: 'repeatedLabel', number };
  const recommended = options.filter((option) => option.recommended).length;
  return type === 'single' && recommended > 1 ? { kind: 'severalRecommended', number } : undefined;
}

export function checkQuestions(asked: readonly z.infer<typeof askedQuestionSchema>[]): Question[] {
  if (asked.length < 1 || asked.length > 8) throw new Refusal({ kind: 'questionCount', asked: asked.length });
  return asked.map(({ prompt, type, options = [] }, index) => {
    const question: Question = { prompt, type: type ?? (options.length ? 'single' : 'text'), options };
    const flaw = flawOf(question, index + 1);
    if (flaw) throw new Refusal(flaw);
    return question;
  });
}
