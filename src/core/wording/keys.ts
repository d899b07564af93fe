// Keys that are retired, and files that fail to retire one.
import { t } from '../language';
import type { Wording } from './words';

export const KEYS = {
  retiredSeal: ({ claim }: { claim: string }) => ({
    code: 'unverified',
    message: t('"{0}" is sealed with a retired key, and is not among the decisions that stay good.', claim),
    next: t('It has no effect. Delete that line and those that follow from it, and decide again if it was right.'),
  }),
  keyRetired: ({ by }: { by: string }) => ({
    code: 'retired-key',
    message: t('{0} has retired your key, so it seals nothing on this board.', by),
    next: t('Try again, and a new key is made for you.'),
  }),
  notRetirable: () => ({
    code: 'not-found',
    message: t('There is no such key on this board, or it is retired already.'),
    next: t('Look at the files in .gateboard/people.'),
  }),
  noKeyToRetire: () => ({
    code: 'not-found',
    message: t('This board has no key that could be retired.'),
    next: t('A key is added with the first decision that it seals.'),
  }),
  badRetirement: () => ({
    code: 'forged',
    message: t('This is not a retirement with a good seal, so it retires no key.'),
    next: t('Restore it from git, or delete it.'),
  }),
  voidRetirement: ({ isRetired }: { isRetired: boolean }) => ({
    code: 'unverified',
    message: isRetired
      ? t('This retirement is sealed with a key that is itself retired, so it has no effect.')
      : t('This retirement is sealed with a key that is not trusted here, so it has no effect.'),
    next: isRetired
      ? t('Delete the file, and retire that key yourself if it should be.')
      : t("If the key is a teammate's, trust it under Needs you. If not, delete the file."),
  }),
  disputedRetirement: () => ({
    code: 'conflict',
    message: t('Keys have retired each other, and all of them count as retired.'),
    next: t("Find the later retirement in git's history, and delete its file."),
  }),
} satisfies Wording;
