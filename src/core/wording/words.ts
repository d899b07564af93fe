import type { Code } from './codes';

/** A refusal as a model or a person gets it: a stable code, the cause, and what to do next. */
export interface Words {
  code: Code;
  message: string;
  next: string;
}

/**
 * The refusals of one subject, by kind. Parameters are data, and `kind` is not a name for one. A parameter called `said`
 * is text from outside, such as a parser's message.
 */
export type Wording = Record<string, (parameters: never) => Words>;
