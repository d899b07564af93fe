// A file's problem, which has its own words, as the cause of a refusal.
import { t } from '../language';
import type { Problem } from '../problems';
import type { Wording } from './words';

export function describeProblem({ file, line, message }: Problem): string {
  return line ? t('{0}, line {1}: {2}', file, line, message) : t('{0}: {1}', file, message);
}

export const PROBLEMS = {
  problem: ({ problem, item }: { problem: Problem; item?: string }) => ({
    code: problem.code,
    message: `${item ? `${item}/` : ''}${describeProblem(problem)}`,
    next: problem.next,
  }),
} satisfies Wording;
