// Each acceptance criterion, with the tests that the report names for it and what a verifier made of it.
import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { Verdict } from '../../src/core/log/events';
import type { CriterionProof } from '../../src/core/proof';
import { withoutControls } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import type { Review } from '../../src/core/views/review';
import { chatEntries } from '../board/card-menu';
import { Icon, PlainButton } from '../controls';
import type { IconLook } from '../controls';
import { Fold, Part } from '../panel';
import { Ago } from '../parts';
import { Say } from '../say';
import { Markdown } from './markdown';
import { SpotLink } from './spot-link';
import type { Opener } from './spot-link';

type NamedTest = CriterionProof['tests'][number];

const MOST_ASSERTIONS_UNFOLDED = 4;
const MOST_TESTS_UNFOLDED = 2;

const VERDICT_ICONS: Record<Verdict['verdict'], IconLook> = {
  pass: { name: 'pass-filled', tone: 'good', label: t('pass') },
  fail: { name: 'error', tone: 'bad', label: t('fail') },
  unsure: { name: 'question', tone: 'warn', label: t('unsure') },
};

function standingOf({ status, needsChange }: NamedTest): string {
  if (status === 'failed') return t('Fails');
  if (status === 'skipped') return t('Skipped');
  if (status === 'missing') return t('Not found');
  if (needsChange === undefined) return status === 'passed' ? t('Passes') : t('In a suite that passes');
  if (status === 'passed')
    return needsChange ? t('Passes, and fails without the change') : t('Passes, without the change too');
  return needsChange
    ? t('In a suite that passes, and fails without the change')
    : t('In a suite that passes, without the change too');
}

function Assertions({ assertions }: { assertions: string[] }): JSX.Element {
  const lines = assertions.map((assertion, at) => <code key={at}>{withoutControls(assertion)}</code>);
  const rest = lines.slice(MOST_ASSERTIONS_UNFOLDED);
  return (
    <>
      {lines.slice(0, MOST_ASSERTIONS_UNFOLDED)}
      {rest.length > 0 && <Fold title={plural(rest.length, '{0} more assertion', '{0} more assertions')}>{rest}</Fold>}
    </>
  );
}

function Tests({ tests, opener }: { tests: NamedTest[]; opener: Opener }): JSX.Element {
  return (
    <ul class="list named-tests">
      {tests.map((test, at) => {
        const name = withoutControls(test.name);
        return (
          <li key={at}>
            {test.at ? <SpotLink at={test.at} opener={opener} text={name} /> : name}
            <div class="quiet">{standingOf(test)}</div>
            <Assertions assertions={test.assertions} />
          </li>
        );
      })}
    </ul>
  );
}

/** A real item has dozens of tests, which would push the proof and the files far down. Those in doubt stay in view. */
function TestsOf({ proof, opener }: { proof: CriterionProof; opener: Opener }): JSX.Element {
  const { tests, doubt } = proof;
  if (doubt || tests.length <= MOST_TESTS_UNFOLDED) return <Tests tests={tests} opener={opener} />;
  return (
    <Fold title={plural(tests.length, '{0} test', '{0} tests')}>
      <Tests tests={tests} opener={opener} />
    </Fold>
  );
}

/** A doubt has only its icon here, since a finding puts it into words. */
function Marks({ proof, verdict }: { proof?: CriterionProof; verdict?: Verdict }): JSX.Element {
  return (
    <div class="criterion-marks">
      {proof?.doubt && <Icon name="warning" tone="warn" label={t('Its tests may not show it')} />}
      {verdict && <Icon {...VERDICT_ICONS[verdict.verdict]} />}
      {!verdict &&
        !proof?.doubt &&
        (proof?.tests.length ? (
          <Icon name="pass" tone="good" label={t('tested')} />
        ) : (
          <Icon name="circle-large" tone="quiet" label={t('not verified')} />
        ))}
    </div>
  );
}

interface CriteriaProps {
  detail: ItemDetail;
  review: Review;
  opener: Opener;
}

export function Criteria({ detail, review, opener }: CriteriaProps): JSX.Element {
  const latest = review.verifications.at(-1);
  const judged = [...review.criteria, ...(latest?.verdicts ?? [])];
  const criteria = new Set([...detail.acceptance, ...judged.map(({ criterion }) => criterion)]);
  const verify = chatEntries(detail.card).map(({ label, run }) => (
    <PlainButton key={label} look="link" onClick={run}>
      {label}
    </PlainButton>
  ));
  return (
    <Part title={t('Acceptance')} aside={verify}>
      {!criteria.size && <p class="quiet">{t('The item lists no criteria.')}</p>}
      <ul class="list criteria" aria-label={t('Criteria')}>
        {[...criteria].map((criterion) => {
          const proof = review.criteria.find((each) => each.criterion === criterion);
          const verdict = latest?.verdicts.find((each) => each.criterion === criterion);
          return (
            <li key={criterion} class="check-line">
              <Marks proof={proof} verdict={verdict} />
              <div class="grow">
                <Markdown text={criterion} />
                {verdict && <div class="quiet words">{verdict.why}</div>}
                {proof && <TestsOf proof={proof} opener={opener} />}
              </div>
            </li>
          );
        })}
      </ul>
      {latest && (
        <p class="quiet words">
          <Say
            text={t('Verified by {0} {1}: {2}')}
            parts={[latest.by, <Ago key="at" at={latest.at} />, latest.summary]}
          />
        </p>
      )}
    </Part>
  );
}
