/** The board's "no": a stable code, the cause, and what to do next. Every expected failure is one of these. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly next: string,
  ) {
    super(message);
  }
}

export interface RefusalJson {
  code: string;
  message: string;
  next: string;
}

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Any thrown value as something that a person or a model can act on. */
export function explain(error: unknown): RefusalJson {
  if (error instanceof Refusal) return { code: error.code, message: error.message, next: error.next };
  const message = error instanceof Error ? error.message : String(error);
  switch (systemCode(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return { code: 'disk-full', message: `The disk is full (${message}).`, next: 'Free some space and try again.' };
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return { code: 'no-access', message, next: 'Make that path writable for this program and try again.' };
    default:
      return {
        code: 'unexpected',
        message,
        next: 'Try again. If it happens again, run `gateboard doctor`, which also says where the log is.',
      };
  }
}
