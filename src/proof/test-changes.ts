// What happened to an item's tests between red and now.
import type { FileChange, Version } from '../core/changes';
import { fateOfRed } from '../core/evidence';
import { LIMITS } from '../core/limits';
import type { Contract } from '../core/log/events';
import type { TestCase } from '../core/results';
import { countTests, testFileMatcher } from '../core/test-files';
import { readTexts } from '../git/texts';
import type { Place } from '../store/place';
import { casesOf, type Evidence } from './evidence';
import { canParse } from './syntax/parser';

export interface TestChanges {
  /** Test files that had tests at red or before, and have fewer now. The proof reads those that it can parse. */
  lostTestsIn: string[];
  newSkipsIn: string[];
  /** By a count of the source: the tests that red added, or those in the files that it changed, no longer run. */
  redUndone: boolean;
  /** Tests that failed at red, and pass now. */
  redToGreen: string[];
  /** By name, where both runs wrote JUnit. */
  fate?: ReturnType<typeof fateOfRed>;
}

/** A test's name as its source has it: without its groups, and without pytest's parameters. */
function titleIn(name: string): string {
  const title = name.split(' > ').at(-1) ?? name;
  return title.replace(/\[.*\]$/, '');
}

export async function testChangesSince(
  place: Place,
  red: Evidence | undefined,
  now: { changes: readonly FileChange[]; cases?: TestCase[] },
  contract: Contract,
): Promise<TestChanges> {
  const isTest = testFileMatcher(contract);
  const redSources: string[] = [];
  const atRed = new Map(red?.changes.map((change) => [change.path, change]));
  const atEnd = new Map(now.changes.map((change) => [change.path, change]));
  const found: TestChanges = { lostTestsIn: [], newSkipsIn: [], redUndone: false, redToGreen: [] };
  const tests = [...(red?.changes ?? []), ...now.changes].filter(({ path }) => isTest(path));
  const versions = tests.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const sources = await readTexts(place, versions, LIMITS.changedFileBytes);
  const read = (version: Version | null): string => sources.get(version?.blob ?? '') ?? '';
  let addedAtRed = 0;
  let addedNow = 0;
  let redFileShrank = false;
  for (const [path, { before }] of new Map([...atRed, ...atEnd])) {
    if (!isTest(path)) continue;
    const [redVersion = before, endVersion = before] = [atRed.get(path)?.after, atEnd.get(path)?.after];
    const texts = [read(before), read(redVersion), read(endVersion)] as const;
    const [first, then, last] = [countTests(texts[0]), countTests(texts[1]), countTests(texts[2])];
    redSources.push(texts[1]);
    const running = (counted: typeof first): number => counted.declared - counted.skipped;
    addedAtRed += running(then) - running(first);
    addedNow += running(last) - running(first);
    if (atRed.has(path) && running(last) < running(then)) redFileShrank = true;
    if (canParse(path)) continue;
    if (last.declared < Math.max(first.declared, then.declared)) found.lostTestsIn.push(path);
    if (last.skipped > first.skipped) found.newSkipsIn.push(path);
  }
  const redCases = red && casesOf(place, red);
  found.fate = redCases && now.cases && fateOfRed(redCases, now.cases, contract.knownFailures);
  const ranAtRed = new Set(redCases?.map(({ name }) => name));
  // After a file that did not load, only its source tells which of today's tests were there.
  const wasThere = (name: string): boolean =>
    ranAtRed.has(name) || redSources.some((source) => source.includes(titleIn(name)));
  found.redToGreen = found.fate?.passed.filter(wasThere) ?? [];
  found.redUndone = addedAtRed > 0 ? addedNow <= 0 : redFileShrank && addedNow < addedAtRed;
  return found;
}
