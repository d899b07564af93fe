// What the board doubts about the tests that a report names for its criteria.
import type { ProofStanding } from '../gate';
import { t } from '../language';
import type { CriterionDoubt, CriterionProof } from '../proof';
import { listOf, preview } from '../text';
import type { Callout } from './findings';

const DOUBTS: Record<CriterionDoubt, (tests: CriterionProof['tests']) => string> = {
  untested: () => t('No test is named for it.'),
  'not-run': (tests) => t('A test that is named for it does not exist, or did not pass. ({0})', notPassed(tests)),
  'asserts-nothing': () => t('Its tests assert nothing.'),
  'asserts-little': () => t('Its tests ask only that there is a result, or of what type.'),
  'passed-before': () => t('Its tests also pass without the change.'),
  unrelated: () => t('Its tests seem to check something else.'),
};

function notPassed(tests: CriterionProof['tests']): string {
  return listOf(
    tests.flatMap(({ name, status }) => (status === 'passed' || status === 'unknown' ? [] : preview(name, 80))),
    3,
  );
}

/** Under `green`, or for upkeep, no new test is asked for, so a criterion may rightly have none. */
export function criteriaCallouts(criteria: readonly CriterionProof[], { tdd, proof }: ProofStanding): Callout[] {
  // That no test needs the change is one finding, and not one more for each criterion.
  const isSaid = (doubt: string): boolean =>
    doubt === 'passed-before' && proof?.onOld?.fails === false && !proof.upkeep;
  const levelOf = (doubt: string): Callout['level'] =>
    (tdd === 'green' || proof?.upkeep) && doubt === 'untested' ? 'note' : 'warning';
  if (criteria.length > 1 && criteria.every(({ doubt }) => doubt === 'untested'))
    return [{ kind: 'criterion', level: levelOf('untested'), text: t('The report names no test for any criterion.') }];
  return criteria.flatMap(({ criterion, doubt, tests }, index) =>
    doubt && !isSaid(doubt)
      ? {
          kind: 'criterion',
          level: levelOf(doubt),
          text: t('Criterion {0}, "{1}": {2}', index + 1, preview(criterion, 120), DOUBTS[doubt](tests)),
        }
      : [],
  );
}
