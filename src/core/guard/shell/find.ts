import { posix } from 'node:path';
import { isKnown, type Program, type Shell, UNKNOWN } from './shell';
import { nameMatcher } from './wildcards';

const RUNS = ['-exec', '-execdir', '-ok', '-okdir'];

/** What `find` would find, where its tests are at most a name and `-type f`. Ignored files are left out. */
function found(start: string, tests: string[], shell: Shell): string[] {
  if (tests.length === 0) return [start];
  const [test, pattern, ...others] = tests
    .join('\n')
    .replace(/-type\nf(\n|$)/, '')
    .split('\n')
    .filter(Boolean);
  const byName = test === '-name' || test === '-iname';
  const path = shell.path(start);
  if ((test && !byName) || others.length > 0 || !isKnown(path + (pattern ?? ''))) return [`${start}/${UNKNOWN}`];
  const matches = nameMatcher(pattern ?? '*', { dot: true, nocase: test === '-iname' });
  return shell.analysis.facts.unignoredFiles(path).filter((file) => matches(posix.basename(file)));
}

export const find: Program = (args, shell) => {
  const rest = args.filter((arg, index) => index > 0 || !/^-[HLP]$/.test(arg));
  const expressionAt = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = rest.splice(0, expressionAt < 0 ? rest.length : expressionAt);
  const tests: string[] = [];
  const commands: string[][] = [];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '-delete') commands.push(['rm', '{}']);
    else if (RUNS.includes(arg))
      commands.push(rest.splice(0, rest.findIndex((word) => /^[;+]$/.test(word)) + 1).slice(0, -1));
    else if (!/^-(print0?|depth)$/.test(arg)) tests.push(arg);
  }
  const files = (starts.length > 0 ? starts : ['.']).flatMap((start) => found(start, tests, shell));
  for (const command of commands) {
    for (const file of files.length > 0 ? files : [UNKNOWN]) {
      shell.analysis.runProgram(
        command.map((word) => word.split('{}').join(file)),
        shell.child(),
        UNKNOWN,
      );
    }
  }
  return files.join('\n');
};
