// A key of config.yml, item.md or plan.md whose value makes no sense.
import { preview } from '../text';
import type { Wording } from './words';

export const VALUES = {
  badTimeLimit: ({ typed }: { typed: string }) => ({
    code: 'bad-value',
    message: `"${typed}" is not a time limit of up to a day.`,
    next: 'Give seconds, such as 900.',
  }),
  badSwitch: ({ typed }: { typed: string }) => ({
    code: 'bad-value',
    message: `"${typed}" is neither true nor false.`,
    next: 'Write true or false.',
  }),
  badJobs: ({ typed, most }: { typed: string; most: number }) => ({
    code: 'bad-value',
    message: `"${typed}" is not a number from 1 to ${most}.`,
    next: 'Write a whole number, such as 2.',
  }),
  badFormat: ({ format }: { format: number }) => ({
    code: 'bad-value',
    message: 'This is not a format number.',
    next: `Write "format: ${format}".`,
  }),
  unknownSetting: ({ name, known }: { name: string; known: readonly string[] }) => ({
    code: 'bad-value',
    message: `"${name}" is not a setting, and is ignored.`,
    next: `Use ${known.join(', ')}.`,
  }),
  misspeltKey: ({ name, meant }: { name: string; meant: string }) => ({
    code: 'bad-value',
    message: `"${name}" is ignored, and looks like a misspelt "${meant}".`,
    next: `Write "${meant}", or give a key of your own another name.`,
  }),
  unknownValue: ({ name, typed, values }: { name: string; typed: string; values: readonly string[] }) => ({
    code: 'bad-value',
    message: `"${preview(typed, 40)}" is not a ${name}.`,
    next: `Use ${values.join(', ')}.`,
  }),
  badTddMode: ({ typed, modes }: { typed: string; modes: readonly string[] }) => ({
    code: 'bad-value',
    message: `"${typed}" is not a tdd mode.`,
    next: `Use ${modes.join(', ')}.`,
  }),
  scopeOutside: ({ glob }: { glob: string }) => ({
    code: 'bad-value',
    message: `"${glob}" is not inside the project.`,
    next: "Give globs from the board's root, such as src/**.",
  }),
  notText: ({ name }: { name: string }) => ({
    code: 'bad-value',
    message: `"${name}" must be plain text.`,
    next: 'Add quotes around the value.',
  }),
  notListOfText: ({ name }: { name: string }) => ({
    code: 'bad-value',
    message: `"${name}" must be a list of plain text.`,
    next: 'Add quotes around each entry.',
  }),
} satisfies Wording;
