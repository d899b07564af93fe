// What the machine refuses, and refusals that were put into words elsewhere.
import type { Wording, Words } from './words';

export const SYSTEM = {
  diskFull: ({ said }: { said: string }) => ({
    code: 'disk-full',
    message: `The disk is full (${said}).`,
    next: 'Free some space and try again.',
  }),
  noAccess: ({ said }: { said: string }) => ({
    code: 'no-access',
    message: said,
    next: 'Make that path writable for this program and try again.',
  }),
  unexpected: ({ said }: { said: string }) => ({
    code: 'unexpected',
    message: said,
    next: 'Try again. If it happens again, run `gateboard doctor`, which also says where the log is.',
  }),
  /** A job's process leaves its refusal in its record, which an earlier build may have written. */
  relayed: ({ words }: { words: Words }) => words,
} satisfies Wording;
