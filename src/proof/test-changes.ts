// What happened to an item's tests between red and now.
import type { FileChange, Version } from '../core/changes';
import { countTests, fateOfRed, testFileMatcher } from '../core/evidence';
import type { Contract } from '../core/log/events';
import type { TestCase } from '../core/results';
import { readVersion } from '../git/objects';
import type { Place } from '../store/place';
import { casesOf, type Evidence } from './evidence';

export interface TestChanges {
  /** Test files that differ from how they were at red. */
  changedFiles: string[];
  /** Test files that had tests at red or before, and have fewer now. */
  lostTestsIn: string[];
  newSkipsIn: string[];
  /** By a count of the source: the tests that red added, or those in the files that it changed, no longer run. */
  redUndone: boolean;
  /** By name, where both runs wrote JUnit. */
  fate?: ReturnType<typeof fateOfRed>;
}

export async function testChangesSince(
  place: Place,
  red: Evidence | undefined,
  now: { changes: readonly FileChange[]; cases?: TestCase[] },
  contract: Contract,
): Promise<TestChanges> {
  const isTest = testFileMatcher(contract);
  const count = async (version: Version | null): Promise<ReturnType<typeof countTests>> =>
    countTests(version ? (await readVersion(place, version)).toString() : '');
  const atRed = new Map(red?.changes.map((change) => [change.path, change]));
  const atEnd = new Map(now.changes.map((change) => [change.path, change]));
  const found: TestChanges = { changedFiles: [], lostTestsIn: [], newSkipsIn: [], redUndone: false };
  let addedAtRed = 0;
  let addedNow = 0;
  let redFileShrank = false;
  for (const [path, { before }] of new Map([...atRed, ...atEnd])) {
    if (!isTest(path)) continue;
    const [redVersion = before, endVersion = before] = [atRed.get(path)?.after, atEnd.get(path)?.after];
    const [first, then, last] = await Promise.all([count(before), count(redVersion), count(endVersion)]);
    const running = (counted: typeof first): number => counted.declared - counted.skipped;
    addedAtRed += running(then) - running(first);
    addedNow += running(last) - running(first);
    if (atRed.has(path) && running(last) < running(then)) redFileShrank = true;
    if (contract.tests !== 'inline' && red && redVersion?.blob !== endVersion?.blob) found.changedFiles.push(path);
    if (last.declared < Math.max(first.declared, then.declared)) found.lostTestsIn.push(path);
    if (last.skipped > first.skipped) found.newSkipsIn.push(path);
  }
  const redCases = red && casesOf(place, red);
  found.fate = redCases && now.cases && fateOfRed(redCases, now.cases, contract.knownFailures);
  found.redUndone = addedAtRed > 0 ? addedNow <= 0 : redFileShrank && addedNow < addedAtRed;
  return found;
}
