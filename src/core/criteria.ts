// Whether the tests that a report names can show its criteria.
import {
  canBeCompared,
  fit,
  isBoundary,
  lacksItsError,
  lacksItsResult,
  lacksItsValues,
  saysItStays,
  undoesItsOrder,
} from './criterion-words';
import type { CriterionDoubt, CriterionProof, DeclaredTest, Spot } from './proof';
import type { TestCase } from './results';
import { casesSpelled, closeness, closestTo, holds } from './test-names';

interface Given {
  criteria: readonly string[];
  covers: readonly (readonly string[])[];
  declared: readonly DeclaredTest[];
  cases?: readonly TestCase[];
  passedOnOld?: readonly string[];
  failedOnOld?: readonly string[];
  /** Where the tests begin that the change added or edited. */
  touched?: readonly Spot[];
}

type Named = CriterionProof['tests'][number];

/** One criterion, with what is known of the tests that are named for it. */
interface Cover {
  criterion: string;
  named: Named[];
  tests: DeclaredTest[];
  /** The runner's cases of these tests. */
  ran: number;
  /** Some of its tests ran, and their source was not read. */
  isPartlyUnread: boolean;
  /** The change has touched none of its tests. */
  isOld: boolean;
}

/** Whether a runner's case name, or a name that an agent typed, means this test. */
export function isNamed(test: DeclaredTest, name: string): boolean {
  return closeness(test, name) > 0;
}

function lookUp(name: string, { declared, cases = [] }: Given): { tests: DeclaredTest[]; results: TestCase[] } {
  const spelled = casesSpelled(name, cases);
  const group = declared.filter((test) => holds(name, test));
  const closest = closestTo(name, declared);
  // A title that is wholly computed fits any name, so it proves no name.
  const sure = closest.filter((test) => closeness(test, name) > 1);
  if (spelled.length)
    return {
      tests: sure.length ? sure : [...new Set(spelled.flatMap((one) => closestTo(one.name, declared)))],
      results: spelled,
    };
  const tests = sure.length ? sure : group.length || cases.length ? group : closest;
  const isOfTests = (one: TestCase): boolean =>
    tests.some((test) => isNamed(test, one.name)) && closestTo(one.name, declared).some((test) => tests.includes(test));
  return { tests, results: cases.filter(isOfTests) };
}

function statusOf(results: readonly TestCase[], isDeclared: boolean, { cases, declared }: Given): Named['status'] {
  if (!cases) return isDeclared || !declared.length ? 'unknown' : 'missing';
  return (
    (['failed', 'passed', 'skipped'] as const).find((status) => results.some((one) => one.status === status)) ??
    'missing'
  );
}

function needsChange(results: readonly TestCase[], { passedOnOld, failedOnOld }: Given): boolean | undefined {
  const ran = results.filter(({ status }) => status !== 'skipped');
  const names = new Set(ran.map(({ name }) => name));
  if (failedOnOld?.some((name) => names.has(name))) return true;
  return names.size > 0 && new Set(passedOnOld?.filter((name) => names.has(name))).size === names.size
    ? false
    : undefined;
}

function coverOf(criterion: string, names: readonly string[], given: Given): Cover {
  const found = names.filter((name) => name.trim()).map((name) => ({ name, ...lookUp(name.trim(), given) }));
  const named = found.map(({ name, tests, results }): Named => {
    const needs = needsChange(results, given);
    return {
      name,
      status: statusOf(results, tests.length > 0, given),
      ...(needs === undefined ? {} : { needsChange: needs }),
      ...(tests[0] ? { at: { path: tests[0].path, line: tests[0].line } } : {}),
      assertions: tests.flatMap(({ assertions }) => assertions),
    };
  });
  const tests = [...new Set(found.flatMap((one) => one.tests))];
  const isTouched = ({ path, line }: Spot): boolean =>
    given.touched?.some((spot) => spot.path === path && spot.line === line) ?? true;
  return {
    criterion,
    named,
    tests,
    isOld: tests.length > 0 && !tests.some(isTouched),
    ran: new Set(found.flatMap(({ results }) => results)).size,
    isPartlyUnread: found.some((one) => !one.tests.length),
  };
}

function checksIn({ assertions, rows }: DeclaredTest): number {
  return assertions.length * (rows || 1);
}

function isUnrelated(cover: Cover, all: readonly Cover[]): boolean {
  const { criterion, tests } = cover;
  const others = all.filter((other) => other !== cover);
  const theirs = others.map((other) => other.criterion);
  if (lacksItsError(criterion, tests) || undoesItsOrder(criterion, tests)) return true;
  if (saysItStays(criterion)) return false;
  const ownFit = ({ criterion: words }: Cover): number =>
    fit(
      words,
      tests,
      all.map((one) => one.criterion).filter((one) => one !== words),
    );
  const sharing = all.filter(
    (other) =>
      other.tests.length > 0 && !saysItStays(other.criterion) && other.tests.every((test) => tests.includes(test)),
  );
  // Each check can show one criterion, so those that fit the tests least are left without.
  const room = Math.max(
    cover.ran,
    tests.reduce((sum, test) => sum + checksIn(test), 0),
  );
  const rank = sharing.toSorted((a, b) => ownFit(b) - ownFit(a)).indexOf(cover);
  // One assertion about a whole object can show several criteria, and then it has the words of each.
  if (rank >= room && ownFit(cover) < 2) return true;
  if (!canBeCompared(criterion, tests)) return false;
  if (others.length > 0 && lacksItsValues(criterion, tests, theirs)) return true;
  const isTaken = others.some((other) => ownFit(other) >= 2 && other.tests.some((test) => tests.includes(test)));
  const titles = tests.map((test) => ({ ...test, code: '' }));
  if (fit(criterion, tests) === 0 && theirs.some((words) => fit(words, titles) >= 2)) return true;
  const isShared =
    sharing.some((other) => other !== cover && other.tests.length === tests.length) &&
    tests.every((test) => checksIn(test) <= sharing.length);
  return isTaken && (fit(criterion, tests) === 0 || (isShared && ownFit(cover) === 0 && !isBoundary(criterion)));
}

function doubtOf(cover: Cover, all: readonly Cover[]): CriterionDoubt | undefined {
  const { criterion, named, tests, isPartlyUnread } = cover;
  if (!named.length) return 'untested';
  if (
    named.some(({ status }) => status === 'missing' || status === 'failed') ||
    named.every(({ status }) => status === 'skipped')
  )
    return 'not-run';
  if (!isPartlyUnread && tests.every(({ assertions }) => !assertions.length)) return 'asserts-nothing';
  if (!isPartlyUnread && lacksItsResult(criterion, tests)) return 'asserts-little';
  if (named.every((test) => test.needsChange === false) && !saysItStays(criterion)) {
    const isBesideChange = all.some((other) => other.named.some((test) => test.needsChange !== false));
    if (
      !isBesideChange ||
      cover.isOld ||
      !isBoundary(criterion) ||
      (!isPartlyUnread && canBeCompared(criterion, tests) && fit(criterion, tests) === 0)
    )
      return 'passed-before';
  }
  return !isPartlyUnread && isUnrelated(cover, all) ? 'unrelated' : undefined;
}

export function judgeCriteria(given: Given): CriterionProof[] {
  const covers = given.criteria.map((criterion, at) => coverOf(criterion, given.covers[at] ?? [], given));
  return covers.map((cover) => {
    const doubt = doubtOf(cover, covers);
    return { criterion: cover.criterion, tests: cover.named, ...(doubt ? { doubt } : {}) };
  });
}
