// What a test run proves.
import { matcher } from './globs';
import type { Contract, Tested } from './log/events';
import { isTestFirst } from './log/state';
import { isProse } from './prose';
import type { Ending, TestCase } from './results';
import { listOf } from './text';

export interface Observation {
  ending: Ending;
  /** Missing without a fresh JUnit file. */
  cases?: TestCase[];
  /** The item's change so far. */
  changedPaths: string[];
  /** Files that were edited while the tests ran. */
  disturbedPaths: string[];
}

export interface Judgement extends Pick<Tested, 'outcome' | 'exitCode' | 'counts'> {
  /** Why it is not red, or says nothing. */
  why?: string;
  /** Set where the only thing between this failure and red is that the source has changed. */
  cause?: 'source-changed';
}

const PYTEST_FOUND_NO_TESTS = 5;

const NO_RESULT = {
  'not-found': 'The test command was not found.',
  'timed-out': 'The tests ran past the time limit.',
  killed: 'The tests were killed.',
  cancelled: 'The test run was cancelled.',
};

export function testFileMatcher({ tests }: Pick<Contract, 'tests'>): (path: string) => boolean {
  return tests === 'inline' ? () => true : matcher(tests);
}

/** Snapshots and their kin, which a suite writes when it lacks them. */
export function isWrittenByTests(path: string): boolean {
  return /(^|\/)(__snapshots__|testdata)\/|\.(snap|ambr|golden)$|\.(approved|verified)\.\w+$/i.test(path);
}

export function failuresOf(cases: readonly TestCase[], known: readonly string[]): TestCase[] {
  return cases.filter(({ name, status }) => status === 'failed' && !known.includes(name));
}

function countsOf(cases: readonly TestCase[], known: readonly string[]): Tested['counts'] {
  const having = (status: TestCase['status']): number => cases.filter((test) => test.status === status).length;
  const failed = failuresOf(cases, known).length;
  return { passed: having('passed'), failed, skipped: having('skipped'), known: having('failed') - failed };
}

function whyNotRed(changedPaths: readonly string[], contract: Contract): Pick<Judgement, 'why' | 'cause'> | undefined {
  const isTest = testFileMatcher(contract);
  const isAlwaysOpen = matcher(contract.alwaysInScope ?? []);
  const source = changedPaths.filter(
    (path) => !isTest(path) && !isWrittenByTests(path) && !isProse(path) && !isAlwaysOpen(path),
  );
  if (source.length) return { why: `Source changed before red: ${listOf(source)}.`, cause: 'source-changed' };
  return changedPaths.some(isTest) ? undefined : { why: 'No test file has changed, so this failure was there before.' };
}

export function judgeTests(
  { ending, cases, changedPaths, disturbedPaths }: Observation,
  contract: Contract,
): Judgement {
  if (ending.kind !== 'exited') return { outcome: 'void', why: NO_RESULT[ending.kind] };
  const counts = cases && countsOf(cases, contract.knownFailures);
  const facts = { exitCode: ending.exitCode, counts };
  if (disturbedPaths.length) {
    return { ...facts, outcome: 'void', why: `Files changed while the tests ran: ${listOf(disturbedPaths)}.` };
  }
  const passing = !counts?.failed && (ending.exitCode === 0 || Boolean(counts?.known));
  if (counts && !counts.passed && (passing || (!cases.length && ending.exitCode === PYTEST_FOUND_NO_TESTS))) {
    return { ...facts, outcome: 'void', why: 'No test ran and passed.' };
  }
  if (passing) return { ...facts, outcome: 'green' };
  if (!isTestFirst(contract)) return { ...facts, outcome: 'failing' };
  const notRed = whyNotRed(changedPaths, contract);
  return { ...facts, outcome: notRed ? 'failing' : 'red', ...notRed };
}

/** What became of the tests that failed at red. After a file that did not load, every new test counts as one. */
export function fateOfRed(
  red: readonly TestCase[],
  now: readonly TestCase[],
  known: readonly string[],
): { passed: string[]; skipped: string[]; gone: string[] } {
  const failures = failuresOf(red, known);
  const before = new Set(red.map(({ name }) => name));
  const status = new Map(now.map((test) => [test.name, test.status]));
  const named = failures.filter((test) => !test.loadFailure).map(({ name }) => name);
  const unloaded = named.length < failures.length || !failures.length;
  const fresh = unloaded ? [...status.keys()].filter((name) => !before.has(name)) : [];
  // One file that does not load can stop a whole run. Where names start with their file, only that file's tests count.
  const files = failures.flatMap(({ name, loadFailure }) => (loadFailure ? name.split(' > ').slice(-1) : []));
  const ofUnloaded = fresh.filter((name) =>
    files.some((file) => name.startsWith(`${file} `) || name.startsWith(`${file}.`)),
  );
  const names = [...named, ...(ofUnloaded.length ? ofUnloaded : fresh)];
  return {
    passed: names.filter((name) => status.get(name) === 'passed'),
    skipped: names.filter((name) => status.get(name) === 'skipped'),
    gone: names.filter((name) => !status.has(name)),
  };
}

const DECLARES_TEST =
  /(?<![\w.])(?:test|it)(?:\.\w+)*\s*[(`]|\bdef test|\bfunc Test|#\[(?:\w+::)?\w*test\b|@Test\b|\[(?:Fact|Theory|Test)\b|^\s*it ['"]/gm;
const SKIPS_TEST =
  /\.(?:skip|todo)\b|\bskip: *(?!false)\S|\bx(?:it|test|describe)\(|\bmark\.(?:skip|xfail)|\bt\.Skip|#\[ignore\b|@(?:Disabled|Ignore)\b/g;

/** A rough count from source text, for runners that name no tests. */
export function countTests(source: string): { declared: number; skipped: number } {
  const code = source.replace(/^[ \t]*(\/\/|#(?!\[)).*|^[ \t]*\/\*[^]*?(\*\/|$(?![^]))/gm, '');
  return { declared: code.match(DECLARES_TEST)?.length ?? 0, skipped: code.match(SKIPS_TEST)?.length ?? 0 };
}

/** Files that decide what the test command really runs. */
export const isTestConfiguration = matcher([
  '**/{package.json,.npmrc,.mocharc*,.nycrc*,.c8rc*,Makefile,justfile}',
  '**/{jest,vitest,vite,playwright,karma,ava}.{config,setup,workspace}.*',
  '**/{pytest.ini,.pytest.ini,pyproject.toml,setup.cfg,tox.ini,conftest.py,.coveragerc}',
  '**/{Cargo.toml,build.rs,nextest.toml,go.mod,pom.xml,build.gradle,build.gradle.kts}',
  '**/.cargo/config*',
]);
