import { Refusal, explain } from './refusal';

/** Something wrong with a file of the board. */
export interface Problem {
  code: string;
  /** Relative to `.gateboard/`, or to the item's folder for an item's file. */
  file: string;
  line?: number;
  message: string;
  next: string;
}

/** A refusal that knows its line. */
export class LineRefusal extends Refusal {
  constructor(
    code: string,
    message: string,
    next: string,
    readonly line: number,
  ) {
    super(code, message, next);
  }
}

export function problemIn(file: string, error: unknown): Problem {
  return { ...explain(error), file, ...(error instanceof LineRefusal && { line: error.line }) };
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line ? `, line ${line}` : ''}: ${message}`;
}

export function refusalFor(problem: Problem, item?: string): Refusal {
  return new Refusal(problem.code, `${item ? `${item}/` : ''}${describeProblem(problem)}`, problem.next);
}
