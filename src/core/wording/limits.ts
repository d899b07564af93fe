// What is over one of the limits.
import { agentOr, t } from '../language';
import { formatBytes } from '../text';
import type { Wording } from './words';

const shorten = (): string => t('Shorten it or split it.');

export const OVER_LIMIT = {
  documentTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The document is over the limit of {0}.', formatBytes(limit)),
    next: shorten(),
  }),
  yamlTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The YAML is over the limit of {0}.', formatBytes(limit)),
    next: shorten(),
  }),
  yamlTooDeep: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The YAML nests deeper than the limit of {0}.', limit),
    next: t('Flatten it.'),
  }),
  tooManyAliases: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t("The YAML's aliases expand past the limit of {0}.", limit),
    next: t('Write the values out.'),
  }),
  titleTooLong: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The title is over the limit of {0} characters.', limit),
    next: t('Shorten it, and put the detail in the description.'),
  }),
  fileTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The file is over the limit of {0}.', formatBytes(limit)),
    next: shorten(),
  }),
  namedFileTooLarge: ({ name, limit }: { name: string; limit: number }) => ({
    code: 'limit',
    message: t('{0} is over the limit of {1}.', name, formatBytes(limit)),
    next: shorten(),
  }),
  eventTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: agentOr(
      `The event is over the limit of ${formatBytes(limit)}.`,
      t("This entry of the item's history is over the limit of {0}.", formatBytes(limit)),
    ),
    next: shorten(),
  }),
  logFull: ({ item, limit }: { item: string; limit: number }) => ({
    code: 'limit',
    message: t('The log of {0} is over the limit of {1}.', item, formatBytes(limit)),
    next: agentOr(
      'Only the person can still decide on it. Submit a new item for the rest.',
      t('File a new item for the rest.'),
    ),
  }),
  logTooLarge: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The log is over the limit of {0}.', formatBytes(limit)),
    next: shorten(),
  }),
  tooManyBranches: ({ limit }: { limit: number }) => ({
    code: 'limit',
    message: t('The log branches more often than the limit of {0}.', limit),
    next: t('Restore it from git.'),
  }),
} satisfies Wording;
