// A test that fails without the item's change too must not keep its worker from green.
import type { FileChange } from '../../core/changes';
import { failuresOf } from '../../core/evidence';
import type { Contract } from '../../core/log/events';
import { isTestFirst } from '../../core/log/state';
import type { TestCase } from '../../core/results';
import { addedLines } from '../../git/diff';
import { casesOf } from '../../proof/evidence';
import { testSideMatcher } from '../../proof/sources';
import type { Board } from '../../store/board';
import type { Work } from '../change/work';
import type { Working } from '../jobs/job';
import { namesOf, withTrial } from './trial';

const MOST_MENDED = 5;

interface Failing {
  contract: Contract;
  work: Work;
  changes: readonly FileChange[];
  cases: readonly TestCase[];
}

/** Most failures are plainly the run's own, and are not worth another run of the suite. */
async function mayBeOld(place: Board, { contract, work, changes, cases }: Failing): Promise<boolean> {
  const failures = failuresOf(cases, contract.knownFailures);
  if (!failures.length || !changes.length || failures.some(({ loadFailure }) => loadFailure)) return false;
  if (work.red) {
    const atRed = namesOf(casesOf(place, work.red), 'failed');
    const failedAtRed = new Set(atRed);
    if (atRed.length === failures.length || !failures.every(({ name }) => failedAtRed.has(name))) return false;
  } else if (isTestFirst(contract) && !work.skippedRed) return false;
  const isTest = testSideMatcher(contract);
  const added = await addedLines(
    place,
    changes.filter(({ path }) => isTest(path)),
  );
  const text = [...added.values()].flatMap((lines) => lines.map((line) => line.text)).join('\n');
  const titles = failures.map(({ name }) => name.split(' > ').at(-1) ?? name);
  return !titles.some((title) => text.includes(title));
}

/** The tests that fail in a clean tree without the change. Nothing, where that was not looked into. */
export async function failingAtBase(place: Board, working: Working, failing: Failing): Promise<string[] | undefined> {
  const { contract, work } = failing;
  const base = work.change?.base;
  if (!base || work.failingAtBase || !(await mayBeOld(place, failing))) return undefined;
  const aside = { ...working, outputFile: `${working.outputFile}.base` };
  return withTrial(place, aside, { contract, on: work.on ?? null }, async (trial) => {
    trial.inheritsAll = true;
    if (!(await trial.isInReach(base)) || (await trial.fill(base))) return [];
    const { cases, tests } = await trial.suite();
    const failingHere = new Set(namesOf(failing.cases, 'failed'));
    const mended = tests.filter((name) => !failingHere.has(name));
    // The item may mend a few. Where many more fail there than here, it is the clean tree that lacks something.
    const works = namesOf(cases, 'passed').length > 0 && mended.length <= MOST_MENDED;
    return works ? tests.filter((name) => failingHere.has(name)) : [];
  });
}
