// What is over one of the limits.
import { formatBytes } from '../text';
import type { Wording } from './words';

const SHORTEN = 'Shorten it or split it.';

export const OVER_LIMIT = {
  documentTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The document is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  yamlTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The YAML is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  yamlTooDeep: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The YAML nests deeper than the limit of ${limit}.`,
    next: 'Flatten it.',
  }),
  tooManyAliases: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The YAML's aliases expand past the limit of ${limit}.`,
    next: 'Write the values out.',
  }),
  titleTooLong: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The title is over the limit of ${limit} characters.`,
    next: 'Shorten it, and put the detail in the description.',
  }),
  fileTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The file is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  namedFileTooLarge: ({ name, limit }: { name: string; limit: number }) => ({
    code: 'limit',
    message: `${name} is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  eventTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The event is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  logFull: ({ item, limit }: { item: string; limit: number }) => ({
    code: 'limit',
    message: `The log of ${item} is over the limit of ${formatBytes(limit)}.`,
    next: 'Only the person can still decide on it. Submit a new item for the rest.',
  }),
  logTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The log is over the limit of ${formatBytes(limit)}.`,
    next: SHORTEN,
  }),
  tooManyBranches: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: `The log branches more often than the limit of ${limit}.`,
    next: 'Restore it from git.',
  }),
} satisfies Wording;
