import fs from 'node:fs';

/** How many git commands have written to the file that `GIT_TRACE` named. */
export function gitProcessesIn(trace: string): number {
  return fs.existsSync(trace) ? (fs.readFileSync(trace, 'utf8').match(/ trace: built-in: git /g)?.length ?? 0) : 0;
}
