// Whether a command's failure is that of its tests, or says nothing about them.
import { constants } from 'node:os';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Ending } from '../core/results';
import { textOf } from './project';

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  lastWords: string;
}

/** What a program brings on itself, as a failed `assert` does. Any other signal comes from outside. */
const CRASHES = (['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGFPE', 'SIGILL', 'SIGTRAP'] as const).map(
  (name) => constants.signals[name],
);
const WINDOWS_CONTROL_C = 0xc000013a;
const NOT_FOUND_CODES = [126, 127, 9009];
/** A launcher's last words when the runner behind it is absent. */
const NO_RUNNER = [
  /^npm (error|ERR!) (Missing script|missing script|could not determine executable|npx canceled|enoent)/m,
  /^\W*(ERR_PNPM_NO_SCRIPT|ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\W+Command ".*" not found)/m,
  /^(error Command ".*" not found|Usage Error: Couldn't find a script named)/m,
  /^Error: no test specified/m,
  /^error: (no such (sub)?command|could not find `Cargo\.toml`|Failed to spawn: )/m,
];
const NO_MODULE = /^.*python[\d.]*(?:\.exe)?: No module named ([\w.]+)\s*$/im;
const PYTHON_RUNNER = /^(pytest|coverage|nose2?|tox|nox|behave|django)$/;
const NO_WINDOWS_PROGRAM = /^'(.*)' is not recognized as an internal or external command/m;
const NO_PROGRAM = /: ([^:\n]+): (?:(?:command )?not found|No such file(?: or directory)?|Permission denied)$/gm;
const INSTALLED = /(^|[\\/])(node_modules|\.?venv|vendor|\.tox|gradlew|mvnw)([\\/]|$)/;

/** A file of the project that a test calls. What the command itself starts, or what is installed, is a runner. */
function isUnwrittenScript(name: string, command: string, cwd: string): boolean {
  const inside = relative(cwd, resolve(cwd, name));
  if (!/[\\/]|\.(sh|bash|bat|cmd)$/.test(name) || inside.startsWith('..') || isAbsolute(inside)) return false;
  const started = [command, /"test"\s*:.*/.exec(textOf(cwd, 'package.json'))?.[0] ?? ''];
  return !INSTALLED.test(inside) && !started.some((text) => text.includes(name));
}

function lacksRunner(exitCode: number, lastWords: string, command: string, cwd: string): boolean {
  if (NO_RUNNER.some((pattern) => pattern.test(lastWords))) return true;
  const module = NO_MODULE.exec(lastWords)?.[1];
  if (module && (PYTHON_RUNNER.test(module) || command.includes(`-m ${module}`))) return true;
  const onWindows = NO_WINDOWS_PROGRAM.exec(lastWords)?.[1];
  if (!onWindows && !NOT_FOUND_CODES.includes(exitCode)) return false;
  const missing = onWindows ?? [...lastWords.matchAll(NO_PROGRAM)].at(-1)?.[1];
  return !missing || !isUnwrittenScript(missing, command, cwd);
}

export function endingOf({ code, signal, lastWords }: Exit, command: string, cwd: string): Ending {
  // A shell reports signal n as 128 + n.
  const exitCode = code ?? 128 + constants.signals[signal ?? 'SIGKILL'];
  const signalled = code === null || (exitCode > 128 && exitCode < 160);
  if (signalled ? !CRASHES.includes(exitCode - 128) : exitCode === WINDOWS_CONTROL_C) return { kind: 'killed' };
  if (exitCode !== 0 && lacksRunner(exitCode, lastWords, command, cwd)) return { kind: 'not-found' };
  return { kind: 'exited', exitCode };
}
