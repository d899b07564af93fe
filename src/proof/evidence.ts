// What this clone saw of one run of the tests. The output and the tests' names are long, so they have files of their own.
import fs from 'node:fs';
import type { FileChange } from '../core/changes';
import type { Judgement } from '../core/evidence';
import type { Contract, Tested } from '../core/log/events';
import type { Ending, Gap, LineHits, TestCase } from '../core/results';
import { openBoard } from '../store/board';
import { readRecord, writeRecord } from '../store/files';
import { type Local, localPath } from '../store/local-state';
import { findPlace } from '../store/place';
import { type Command, readOutput, runCommand } from './command';
import { runningToTheEnd } from './early-stop';
import { gapsOf } from './gaps';
import { namesOnlyFiles } from './junit';
import { prepareResultFiles, readResults } from './result-files';

export interface Evidence extends Omit<Tested, 'run'>, Judgement {
  /** Missing for the person's own run. */
  run?: string;
  at: string;
  command: string;
  /** Names the tested tree without the board's own files. */
  code: string;
  /** The item's change in that tree. */
  changes: FileChange[];
  uncovered: { path: string; lines: number[] }[];
  /** Result files that could not be read. */
  resultProblems: string[];
  /** The name of its output among the local state. */
  output: string;
  /** Set at green where no test that failed at red has been made to pass. */
  lostFromRed?: string[];
  /** Whether the runner named its tests. */
  named: boolean;
}

export interface SuiteRun {
  ending: Ending;
  ms: number;
  cases?: TestCase[];
  hits?: LineHits;
  problems: string[];
  gaps?: Gap[];
}

const READ_BYTES = 2 * 1024 * 1024;
const MOST_FAILURES_TOLD = 10;

export function newOutputName(): string {
  return `${Date.now()}-${process.pid}`;
}

export function outputFiles(place: Local, output: string): { text: string; cases: string } {
  return {
    text: localPath(place, 'testOutput', `${output}.log`),
    cases: localPath(place, 'testOutput', `${output}.json`),
  };
}

export function outputOf(place: Local, { output }: { output: string }, bytes: number): string {
  const { text } = outputFiles(place, output);
  return fs.existsSync(text) ? readOutput(text, bytes) : '';
}

export function casesOf(place: Local, { output }: Evidence): TestCase[] | undefined {
  return readRecord(outputFiles(place, output).cases);
}

export function keepCases(place: Local, output: string, cases: readonly TestCase[] | undefined): void {
  if (cases) writeRecord(outputFiles(place, output).cases, cases);
}

/** The result files are those of the board's command. A plan's own command promises only the ones that it names. */
function isPromised(file: string, test: string, cwd: string): boolean {
  const place = test.includes(file) ? undefined : findPlace(cwd);
  return !place || [test, ''].includes(openBoard(place).config.test);
}

/** Runs a project's tests, and reads the result files that this run wrote. With `mayStop`, one failure is enough. */
export async function runSuite(
  setup: Pick<Contract, 'test' | 'junit' | 'coverage'>,
  { mayStop, ...how }: Omit<Command, 'command'> & { mayStop?: boolean },
): Promise<SuiteRun> {
  const { cwd, outputFile } = how;
  const mark = await prepareResultFiles(cwd, setup);
  const { command, env } =
    setup.junit.length && !mayStop
      ? runningToTheEnd(setup.test, { ...(how.baseEnv ?? process.env), ...how.env })
      : { command: setup.test, env: {} };
  const { ending, ms } = await runCommand({ ...how, command, env: { ...how.env, ...env } });
  const output = readOutput(outputFile, READ_BYTES);
  let told = 0;
  const { cases, hits, problems, unwritten } = await readResults(cwd, setup, mark, (title, said) => {
    // Mocha has one reporter at a time, so it prints nothing while it writes JUnit.
    if (told >= MOST_FAILURES_TOLD || output.includes(title)) return;
    told++;
    fs.appendFileSync(outputFile, `\nFailed: ${title}\n${said.slice(0, 1000)}\n`);
  });
  const promised = unwritten.filter((file) => isPromised(file, setup.test, cwd));
  const gaps = [...gapsOf(command, cwd, output), ...promised.map((quote): Gap => ({ kind: 'unwritten', quote }))];
  const run = { ending, ms, hits, gaps };
  if (!how.sandbox || !cases || !namesOnlyFiles(cases)) return { ...run, cases, problems };
  return { ...run, problems: [...problems, "In the agent's sandbox the runner named only files, not tests."] };
}
