import { spawn } from 'node:child_process';
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Ending } from '../core/results';
import { statIfPresent } from '../store/files';
import { environmentWithoutRepository } from '../git/run';
import { endingOf, type Exit } from './ending';
import { killProcessTree, OWN_PROCESS_GROUP, superviseProcessTree } from './process-tree';

export interface Command {
  command: string;
  cwd: string;
  /** A command line that runs the shell, which is added to its end. */
  sandbox?: readonly string[];
  /** Stands in for the environment of this process. */
  baseEnv?: NodeJS.ProcessEnv;
  env?: Record<string, string>;
  timeLimitSeconds: number;
  outputFile: string;
  signal?: AbortSignal;
}

/** The output file is cut back to this whenever it reaches twice the size. */
const KEPT_BYTES = 2 * 1024 * 1024;
/** How long output is awaited after the shell has ended: a process that got away may hold the pipes for ever. */
const DRAIN_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const SHELL = process.platform === 'win32' ? ['cmd.exe', '/d', '/s', '/c'] : ['/bin/sh', '-c'];
const LAST_WORDS_BYTES = 1500;

function readTail(file: string, maxBytes: number): Buffer {
  const size = Number(statIfPresent(file)?.size ?? 0);
  const tail = Buffer.alloc(Math.min(size, maxBytes));
  if (tail.length === 0) return tail;
  const descriptor = openSync(file, 'r');
  try {
    return tail.subarray(0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(descriptor);
  }
}

/** The end of the output, as plain text. */
export function readOutput(outputFile: string, maxBytes: number): string {
  return stripVTControlCharacters(readTail(outputFile, maxBytes).toString())
    .replace(/^\uFFFD+/, '')
    .replace(/\r+\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
}

function environment(base: NodeJS.ProcessEnv = environmentWithoutRepository()): NodeJS.ProcessEnv {
  const env = { ...base };
  // The first turns an Electron under test into Node; under the second, `node --test` runs nothing.
  delete env.ELECTRON_RUN_AS_NODE;
  delete env.NODE_TEST_CONTEXT;
  // Otherwise jest-junit omits a file that does not load, and a known failure would seem to be the only one.
  env.JEST_JUNIT_REPORT_TEST_SUITE_ERRORS = 'true';
  return env;
}

/** Runs a command through the shell, with no input. */
export async function runCommand(request: Command): Promise<{ ending: Ending; ms: number }> {
  const { command, cwd, sandbox, timeLimitSeconds, outputFile, signal } = request;
  mkdirSync(dirname(outputFile), { recursive: true });
  writeFileSync(outputFile, '', { mode: 0o600 });
  if (signal?.aborted) return { ending: { kind: 'cancelled' }, ms: 0 };

  const started = performance.now();
  const [program = command, ...args] = sandbox ? [...sandbox, ...SHELL, command] : [];
  const child = spawn(program, args, {
    ...OWN_PROCESS_GROUP,
    cwd,
    env: { ...environment(request.baseEnv), ...request.env },
    shell: !sandbox,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  superviseProcessTree(child);
  let stopped: 'cancelled' | 'timed-out' | undefined;
  let failure: unknown;
  const stop = (reason: typeof stopped): void => {
    stopped ??= reason;
    killProcessTree(child);
  };
  const cancel = (): void => stop('cancelled');
  signal?.addEventListener('abort', cancel);
  let timer = setTimeout(() => stop('timed-out'), Math.min(timeLimitSeconds * 1000, LONGEST_TIMER_MS));

  let size = 0;
  const record = (chunk: Buffer): void => {
    if (failure) return;
    try {
      appendFileSync(outputFile, chunk);
      size += chunk.length;
      if (size < 2 * KEPT_BYTES) return;
      writeFileSync(outputFile, readTail(outputFile, KEPT_BYTES));
      size = KEPT_BYTES;
    } catch (error) {
      failure = error;
      cancel();
    }
  };
  const pipes = [child.stdout.on('data', record), child.stderr.on('data', record)];
  child.on('error', (error) => (failure = error));
  child.on('exit', () => {
    clearTimeout(timer);
    timer = setTimeout(() => pipes.forEach((pipe) => pipe.destroy()), DRAIN_MS);
  });

  const exit = await new Promise<Omit<Exit, 'lastWords'>>((resolve) =>
    child.on('close', (code, by) => resolve({ code, signal: by })),
  );
  clearTimeout(timer);
  signal?.removeEventListener('abort', cancel);
  if (failure) throw failure;
  return {
    ending: stopped
      ? { kind: stopped }
      : endingOf({ ...exit, lastWords: readOutput(outputFile, LAST_WORDS_BYTES) }, command, cwd),
    ms: Math.round(performance.now() - started),
  };
}
