// A key of config.yml, item.md or plan.md whose value makes no sense.
import { t } from '../language';
import { preview } from '../text';
import type { Wording } from './words';

export const VALUES = {
  badTimeLimit: ({ name, typed }: { name: string; typed: string }) => ({
    code: 'bad-value',
    message: t('"{0}" is not a time limit of up to a day.', typed),
    next: t('Give "{0}" in seconds, such as 900.', name),
  }),
  badSwitch: ({ name, typed }: { name: string; typed: string }) => ({
    code: 'bad-value',
    message: t('"{0}" is neither true nor false.', typed),
    next: t('Set "{0}" to true or false.', name),
  }),
  badJobs: ({ typed, most }: { typed: string; most: number }) => ({
    code: 'bad-value',
    message: t('"{0}" is not a number from 1 to {1}.', typed, most),
    next: t('Set "jobs" to a whole number, such as 2.'),
  }),
  badFormat: ({ format }: { format: number }) => ({
    code: 'bad-value',
    message: t('This is not a format number.'),
    next: t('Write "format: {0}".', format),
  }),
  unknownSetting: ({ name, known }: { name: string; known: readonly string[] }) => ({
    code: 'bad-value',
    message: t('"{0}" is not a setting, and is ignored.', name),
    next: t('Use {0}.', known.join(', ')),
  }),
  misspeltKey: ({ name, meant }: { name: string; meant: string }) => ({
    code: 'bad-value',
    message: t('"{0}" is ignored, and looks like a misspelt "{1}".', name, meant),
    next: t('Write "{0}", or give a key of your own another name.', meant),
  }),
  unknownValue: ({ name, typed, values }: { name: string; typed: string; values: readonly string[] }) => ({
    code: 'bad-value',
    message: t('"{0}" is not a {1}.', preview(typed, 40), name),
    next: t('Use {0}.', values.join(', ')),
  }),
  badTddMode: ({ typed, modes }: { typed: string; modes: readonly string[] }) => ({
    code: 'bad-value',
    message: t('"{0}" is not a tdd mode.', typed),
    next: t('Use {0}.', modes.join(', ')),
  }),
  scopeOutside: ({ glob }: { glob: string }) => ({
    code: 'bad-value',
    message: t('"{0}" is not inside the project.', glob),
    next: t("Give globs from the board's root, such as src/**."),
  }),
  notText: ({ name }: { name: string }) => ({
    code: 'bad-value',
    message: t('"{0}" must be plain text.', name),
    next: t('Add quotes around the value.'),
  }),
  notListOfText: ({ name }: { name: string }) => ({
    code: 'bad-value',
    message: t('"{0}" must be a list of plain text.', name),
    next: t('Add quotes around each entry.'),
  }),
} satisfies Wording;
