// What a test run proves.
import { matcher } from './globs';
import type { Contract, Tested } from './log/events';
import { isTestFirst } from './log/state';
import { isProse } from './prose';
import type { Ending, Gap, TestCase } from './results';
import { isWrittenByTests, testFileMatcher } from './test-files';
import { listOf, preview } from './text';

export interface Observation {
  ending: Ending;
  /** Missing without a fresh JUnit file. */
  cases?: TestCase[];
  gaps?: Gap[];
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

/** From here on, an exit code is a shell's or a crash's, and no runner's word for failed tests. */
const FIRST_ABNORMAL_EXIT = 126;

const GAPS: Record<Gap['kind'], (quote: string) => string> = {
  watching: (quote) =>
    `The tests are in watch mode, and never end: ${quote}. Set "test" to a command that runs them once.`,
  'none-ran': (quote) => `No test ran: the runner said "${quote}". Put the tests where the test command finds them.`,
  stopped: (quote) =>
    `The runner stops at a known failure, so later tests may not have run: ${quote}. Turn off its early stop, or mend or skip that test.`,
  'later-step': (quote) =>
    `A known failure hides whether this later step of the test command passes: ${quote}. Move that step from "test" to "checks", or mend or skip the known failure.`,
  broken: (quote) => `More failed than the known failures: ${quote}. Mend that; the output shows it.`,
  unwritten: (quote) =>
    `This run left no readable ${quote}, so some tests may not have run. Mend what keeps them from starting, or correct "junit" in .gateboard/config.yml.`,
};

export function failuresOf(cases: readonly TestCase[], known: readonly string[]): TestCase[] {
  const excused = new Set(known);
  return cases.filter(({ name, status }) => status === 'failed' && !excused.has(name));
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

function whyGap(gaps: readonly Gap[], ...kinds: Gap['kind'][]): string | undefined {
  const [gap] = kinds.flatMap((kind) => gaps.filter((one) => one.kind === kind));
  return gap && GAPS[gap.kind](preview(gap.quote, 150));
}

/** Why a run in which no test newly failed is no pass. `broke` is set where the change may be the cause. */
function whyNoPass(
  { cases, gaps = [] }: Pick<Observation, 'cases' | 'gaps'>,
  exitCode: number,
): { why: string; broke?: boolean } | undefined {
  const hidden = exitCode === 0 ? undefined : whyGap(gaps, 'stopped', 'later-step');
  if (hidden) return { why: hidden };
  if (cases && !cases.some(({ status }) => status === 'passed')) return { why: 'No test ran and passed.' };
  if (exitCode === 0) {
    const failed = cases?.some(({ status }) => status === 'failed');
    const why = cases
      ? whyGap(gaps, 'unwritten', ...(failed ? (['stopped'] as const) : []))
      : whyGap(gaps, 'none-ran', 'unwritten');
    return why ? { why } : undefined;
  }
  const crash = exitCode >= FIRST_ABNORMAL_EXIT ? GAPS.broken(`exit code ${exitCode}`) : undefined;
  const why = whyGap(gaps, 'unwritten', 'broken') ?? crash;
  return why ? { why, broke: true } : undefined;
}

function whyNoResult(kind: keyof typeof NO_RESULT, gaps: readonly Gap[] = []): string {
  return (kind === 'timed-out' && whyGap(gaps, 'watching')) || NO_RESULT[kind];
}

export function judgeTests(observation: Observation, contract: Contract): Judgement {
  const { ending, cases, gaps, changedPaths, disturbedPaths } = observation;
  if (ending.kind !== 'exited') return { outcome: 'void', why: whyNoResult(ending.kind, gaps) };
  const { exitCode } = ending;
  const counts = cases && countsOf(cases, contract.knownFailures);
  const facts = { exitCode, counts };
  if (disturbedPaths.length) {
    return { ...facts, outcome: 'void', why: `Files changed while the tests ran: ${listOf(disturbedPaths)}.` };
  }
  const notRed = whyNotRed(changedPaths, contract);
  const isRed = isTestFirst(contract) && !notRed;
  const foundNone = cases?.length === 0 && exitCode === PYTEST_FOUND_NO_TESTS;
  if (!counts?.failed && (exitCode === 0 || counts?.known || foundNone)) {
    const doubt = whyNoPass(observation, foundNone ? 0 : exitCode);
    if (!doubt) return { ...facts, outcome: 'green' };
    // A new test that does not compile keeps its whole package from starting.
    if (!(doubt.broke && isRed)) return { ...facts, outcome: 'void', why: doubt.why };
  }
  if (isRed) return { ...facts, outcome: 'red' };
  return { ...facts, outcome: 'failing', ...(isTestFirst(contract) && notRed) };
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
