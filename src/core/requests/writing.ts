// Writing an item, and opening its files.
import * as z from 'zod';
import { PRIORITIES } from '../priorities';
import { index, item, name, request } from './parts';

const names = z.array(name).max(1000);

export const WRITING = [
  request('edit', {
    ...item,
    title: z.string().max(5000).optional(),
    priority: z.enum(PRIORITIES).nullable().optional(),
    labels: names.optional(),
    dependsOn: names.optional(),
  }),
  request('openFile', {
    ...item,
    file: z.enum(['item.md', 'plan.md', 'test-cases.md', 'progress.md', 'decisions.md', 'log.jsonl']),
    line: index.optional(),
  }),
  /** A link in an item's Markdown. The host opens web addresses, item ids and files of the project, and nothing else. */
  request('openLink', { ...item, href: z.string().max(4000) }),
] as const;
