// A file's problem, which has its own words, as the cause of a refusal.
import type { Problem } from '../problems';
import type { Wording } from './words';

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line ? `, line ${line}` : ''}: ${message}`;
}

export const PROBLEMS = {
  problem: ({ problem, item }: { problem: Problem; item?: string }) => ({
    code: problem.code,
    message: `${item ? `${item}/` : ''}${describeProblem(problem)}`,
    next: problem.next,
  }),
} satisfies Wording;
