// Runs a program as a user would, and keeps the figures.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BOARDS } from './boards';

export const DIST = path.resolve(import.meta.dirname, '../dist');

export interface Command {
  cwd: string;
  words: string[];
  input?: string;
  /** What the output must hold, so that a quick failure cannot pass for a quick answer. */
  expect: RegExp;
}

export function gateboard(cwd: string, args: string[], expect: RegExp): Command {
  return { cwd, words: [process.execPath, path.join(DIST, 'cli.cjs'), ...args], expect };
}

export function bareEnvironment(): Record<string, string> {
  const given = ['GATEBOARD_TREES', 'GIT_TRACE'].flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  const PATH = [path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter);
  return { ...Object.fromEntries(given), PATH, HOME: BOARDS };
}

export function run({ cwd, words, input = '', expect }: Command): { ms: number; output: string } {
  const [program = '', ...args] = words;
  // A file, because Backlog.md can exit before a pipe has taken all of a long list.
  const file = path.join(BOARDS, 'output');
  const descriptor = fs.openSync(file, 'w');
  const env = bareEnvironment();
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { cwd, env, input, stdio: ['pipe', descriptor, 'pipe'] });
  const ms = performance.now() - start;
  fs.closeSync(descriptor);
  const output = fs.readFileSync(file, 'utf8');
  if (status === 0 && expect.test(output)) return { ms, output };
  throw new Error(`${words.join(' ')} did not print ${expect}: ${error ?? stderr}${output.slice(0, 500)}`);
}

/** Also gives the peak resident memory. It needs GNU time. */
export function runWithMemory(command: Command): { ms: number; output: string; mebibytes: number } {
  const file = path.join(BOARDS, 'memory');
  const result = run({ ...command, words: ['time', '-f', '%M', '-o', file, ...command.words] });
  return { ...result, mebibytes: Number(fs.readFileSync(file, 'utf8')) / 1024 };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The size of a figure that is taken on a new board, and not on the generated ones. */
export const NEW_BOARD = 0;

/** Takes one sample of a measure, at a size that the caller has fixed. */
export type Add = (measure: string, value: number) => void;

export class Figures {
  private readonly samples = new Map<string, Map<number, number[]>>();

  add(measure: string, size: number, value: number): void {
    const bySize = this.samples.get(measure) ?? new Map<number, number[]>();
    this.samples.set(measure, bySize.set(size, [...(bySize.get(size) ?? []), value]));
  }

  median(measure: string, size: number): number | undefined {
    const values = this.samples.get(measure)?.get(size);
    return values && median(values);
  }

  get measures(): string[] {
    return [...this.samples.keys()];
  }
}
