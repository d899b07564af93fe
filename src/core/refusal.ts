import { inEnglish } from './language';
import type { Code } from './wording/codes';
import { type Reason, wordsFor } from './wording/reasons';
import type { Words } from './wording/words';

/** English words, which can be kept. `reworded` makes the person's from `wordedFrom`. */
export interface Explained extends Words {
  wordedFrom?: Reason;
}

export function explained(reason: Reason): Explained {
  return { ...inEnglish(() => wordsFor(reason)), wordedFrom: reason };
}

/** The board's "no". Every expected failure is one of these. Code looks at `reason` or `code`, never at the words. */
export class Refusal extends Error {
  readonly code: Code;
  readonly next: string;

  constructor(readonly reason: Reason) {
    const { code, message, next } = explained(reason);
    super(message);
    this.code = code;
    this.next = next;
  }
}

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Any thrown value as something that a person or a model can act on. */
export function explain(error: unknown): Explained {
  if (error instanceof Refusal)
    return { code: error.code, message: error.message, next: error.next, wordedFrom: error.reason };
  const said = error instanceof Error ? error.message : String(error);
  switch (systemCode(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return explained({ kind: 'diskFull', said });
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return explained({ kind: 'noAccess', said });
    default:
      return explained({ kind: 'unexpected', said });
  }
}
