// What this clone saw of one run of the tests. The output and the tests' names are long, so they have files of their own.
import fs from 'node:fs';
import type { FileChange } from '../core/changes';
import type { Judgement } from '../core/evidence';
import type { Contract, Tested } from '../core/log/events';
import type { Ending, LineHits, TestCase } from '../core/results';
import { readRecord, writeRecord } from '../store/files';
import { type Local, localPath } from '../store/local-state';
import { type Command, readOutput, runCommand } from './command';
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
  /** It ran as confined as its agent's shell. */
  sandboxed?: boolean;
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
}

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

/** Runs a project's tests, and reads the result files that this run wrote. */
export async function runSuite(
  setup: Pick<Contract, 'test' | 'junit' | 'coverage'>,
  how: Omit<Command, 'command'>,
): Promise<SuiteRun> {
  const mark = await prepareResultFiles(how.cwd, setup);
  const { ending, ms } = await runCommand({ ...how, command: setup.test });
  const { cases, hits, problems } = await readResults(how.cwd, setup, mark);
  if (!how.sandbox || !cases || !namesOnlyFiles(cases)) return { ending, ms, cases, hits, problems };
  return {
    ending,
    ms,
    hits,
    problems: [...problems, "In the agent's sandbox the runner named only files, not tests."],
  };
}
