// What the machine refuses, and refusals that were put into words elsewhere.
import { agentOr, t } from '../language';
import type { Wording, Words } from './words';

export const SYSTEM = {
  diskFull: ({ said }: { said: string }) => ({
    code: 'disk-full',
    message: t('The disk is full ({0}).', said),
    next: t('Free some space and try again.'),
  }),
  noAccess: ({ said }: { said: string }) => ({
    code: 'no-access',
    message: said,
    next: t('Make that path writable for this program and try again.'),
  }),
  unexpected: ({ said }: { said: string }) => ({
    code: 'unexpected',
    message: said,
    next: agentOr(
      'Try again. If it happens again, run `gateboard doctor`, which also says where the log is.',
      t('Try again. If it happens again, run "Gateboard: Doctor", which also says where the log is.'),
    ),
  }),
  /** A refusal that was kept in a record, or that comes from another process. */
  relayed: ({ words }: { words: Words }) => words,
} satisfies Wording;
