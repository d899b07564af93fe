import { type Explained, Refusal, explain, explained } from './refusal';
import type { Reason } from './wording/reasons';

/** Something wrong with a file of the board. It is kept in the index, so it is a record with its words. */
export interface Problem extends Explained {
  /** Relative to `.gateboard/`, or to the item's folder for an item's file. */
  file: string;
  line?: number;
}

/** A refusal that knows its line. */
export class LineRefusal extends Refusal {
  constructor(
    reason: Reason,
    readonly line: number,
  ) {
    super(reason);
  }
}

export function problemIn(file: string, error: unknown): Problem {
  return { ...explain(error), file, ...(error instanceof LineRefusal && { line: error.line }) };
}

export function problemAt(file: string, line: number | undefined, reason: Reason): Problem {
  return { ...explained(reason), file, line };
}

export function refusalFor(problem: Problem, item?: string): Refusal {
  return new Refusal({ kind: 'problem', problem, item });
}
