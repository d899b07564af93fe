// A request of the page that its schema refuses, by the field that the person typed in.
import type * as z from 'zod';
import { t } from '../language';
import type { Wording } from './words';

const FIELDS = {
  title: (): string => t('Title'),
  description: (): string => t('Description'),
  acceptance: (): string => t('Acceptance list'),
  labels: (): string => t('Labels'),
  dependsOn: (): string => t('Depends on'),
  note: (): string => t('Note'),
  reason: (): string => t('Reason'),
  message: (): string => t('Commit message'),
  answers: (): string => t('Answers'),
  comments: (): string => t('Comments'),
  query: (): string => t('Search'),
  base64: (): string => t('Image'),
  cards: (): string => t('Selection'),
};

type Field = keyof typeof FIELDS;

type Flaw =
  | { kind: 'fieldTooLong' | 'fieldTooMany'; field: Field; limit: number }
  | { kind: 'fieldEmpty'; field: Field }
  | { kind: 'badMessage'; said: string };

export function flawOf(issue: z.core.$ZodIssue): Flaw {
  const field = issue.path.find((key): key is Field => Object.hasOwn(FIELDS, key));
  if (field && issue.code === 'too_big' && ['string', 'array'].includes(issue.origin))
    return { kind: issue.origin === 'array' ? 'fieldTooMany' : 'fieldTooLong', field, limit: Number(issue.maximum) };
  if (field && issue.code === 'too_small' && issue.origin !== 'number') return { kind: 'fieldEmpty', field };
  return { kind: 'badMessage', said: `${issue.path.slice(1).join('.')}: ${issue.message}` };
}

export const FIELD_FLAWS = {
  fieldTooLong: ({ field, limit }: { field: Field; limit: number }) => ({
    code: 'bad-message',
    message: t('The text under "{0}" is over the limit of {1} characters.', FIELDS[field](), limit),
    next: t('Shorten it, and try again.'),
  }),
  fieldTooMany: ({ field, limit }: { field: Field; limit: number }) => ({
    code: 'bad-message',
    message: t('"{0}" is over the limit of {1} entries.', FIELDS[field](), limit),
    next: t('Remove some, and try again.'),
  }),
  fieldEmpty: ({ field }: { field: Field }) => ({
    code: 'bad-message',
    message: t('"{0}" is empty, or has an empty entry.', FIELDS[field]()),
    next: t('Fill it in, and try again.'),
  }),
  badMessage: ({ said }: { said: string }) => ({
    code: 'bad-message',
    message: t('The board refused that: {0}.', said),
    next: t('Change it, and try again.'),
  }),
} satisfies Wording;
