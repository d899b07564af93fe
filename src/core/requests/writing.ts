// Writing an item, and opening its files.
import * as z from 'zod';
import { ITEM_TYPES } from '../ids';
import { LIMITS } from '../limits';
import { TDD_MODES } from '../log/events';
import { PASTED_NAME } from '../pasted-images';
import { PRIORITIES } from '../priorities';
import { index, item, name, request } from './parts';

const names = z.array(name).max(1000);
const title = z.string().max(5000);
const itemType = z.enum(ITEM_TYPES);
/** Far more than an item may hold, so that a draft which is too long is kept, and refused in words when it is saved. */
const typed = z.string().max(8 * LIMITS.documentBytes);
const text = z.strictObject({ description: typed, acceptance: typed.optional() });

export const WRITING = [
  request('file', {
    itemType,
    title,
    text,
    /** `terms` is the version of those that the person was shown. */
    decision: z.union([z.literal('accept'), z.strictObject({ terms: name, tdd: z.enum(TDD_MODES) })]).optional(),
  }),
  request('terms', { itemType }),
  /** A draft is `of` an item, or of a type for a new one. */
  request('readWriting', { of: name }),
  request('keepWriting', {
    of: name,
    writing: text.extend({ title: typed.optional(), base: text.optional() }).optional(),
  }),
  request('pasteImage', { base64: z.string().max(2 * LIMITS.imageBytes) }),
  request('pastedImage', { name: z.string().regex(PASTED_NAME) }),
  request('edit', {
    ...item,
    title: title.optional(),
    priority: z.enum(PRIORITIES).nullable().optional(),
    labels: names.optional(),
    dependsOn: names.optional(),
  }),
  /** `base` is the text that the person began with. */
  request('editText', { ...item, base: text, mine: text }),
  request('openFile', {
    ...item,
    file: z.enum(['item.md', 'plan.md', 'test-cases.md', 'progress.md', 'decisions.md', 'log.jsonl']),
    line: index.optional(),
  }),
  /** A link in an item's Markdown. The host opens web addresses, item ids and files of the project, and nothing else. */
  request('openLink', { ...item, href: z.string().max(4000) }),
] as const;
