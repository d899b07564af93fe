// Each acceptance criterion, with the tests that the report names for it and what a verifier made of it.
import type { JSX } from 'preact';
import type { Verdict } from '../../src/core/log/events';
import type { CriterionProof } from '../../src/core/proof';
import { count, withoutControls } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import type { Review } from '../../src/core/views/review';
import { chatEntries } from '../board/card-menu';
import { Icon, PlainButton } from '../controls';
import type { Tone } from '../controls';
import { Fold, Part } from '../panel';
import { Ago } from '../parts';
import { Markdown } from './markdown';
import { SpotLink } from './spot-link';
import type { Opener } from './spot-link';

type NamedTest = CriterionProof['tests'][number];

const MOST_ASSERTIONS_UNFOLDED = 4;

const VERDICT_ICONS: Record<Verdict['verdict'], { name: string; tone: Tone }> = {
  pass: { name: 'pass-filled', tone: 'good' },
  fail: { name: 'error', tone: 'bad' },
  unsure: { name: 'question', tone: 'warn' },
};

const STATUS_WORDS: Record<NamedTest['status'], string> = {
  passed: 'Passes',
  failed: 'Fails',
  skipped: 'Skipped',
  missing: 'Not found',
  unknown: 'In a suite that passes',
};

function standingOf({ status, needsChange }: NamedTest): string {
  const words = STATUS_WORDS[status];
  if (needsChange === undefined || (status !== 'passed' && status !== 'unknown')) return words;
  return needsChange ? `${words}, and fails without the change` : `${words}, without the change too`;
}

function Assertions({ assertions }: { assertions: string[] }): JSX.Element {
  const lines = assertions.map((assertion, at) => <code key={at}>{withoutControls(assertion)}</code>);
  const rest = lines.slice(MOST_ASSERTIONS_UNFOLDED);
  return (
    <>
      {lines.slice(0, MOST_ASSERTIONS_UNFOLDED)}
      {rest.length > 0 && <Fold title={count(rest.length, 'more assertion')}>{rest}</Fold>}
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

/** A doubt has only its icon here, since a finding puts it into words. */
function Marks({ proof, verdict }: { proof?: CriterionProof; verdict?: Verdict }): JSX.Element {
  return (
    <div class="criterion-marks">
      {proof?.doubt && <Icon name="warning" tone="warn" label="Its tests may not show it" />}
      {verdict && <Icon {...VERDICT_ICONS[verdict.verdict]} label={verdict.verdict} />}
      {!verdict &&
        !proof?.doubt &&
        (proof?.tests.length ? (
          <Icon name="pass" tone="good" label="tested" />
        ) : (
          <Icon name="circle-large" tone="quiet" label="not verified" />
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
    <Part title="Acceptance" aside={verify}>
      {!criteria.size && <p class="quiet">The item lists no criteria.</p>}
      <ul class="list criteria" aria-label="Criteria">
        {[...criteria].map((criterion) => {
          const proof = review.criteria.find((each) => each.criterion === criterion);
          const verdict = latest?.verdicts.find((each) => each.criterion === criterion);
          return (
            <li key={criterion} class="check-line">
              <Marks proof={proof} verdict={verdict} />
              <div class="grow">
                <Markdown text={criterion} />
                {verdict && <div class="quiet words">{verdict.why}</div>}
                <Tests tests={proof?.tests ?? []} opener={opener} />
              </div>
            </li>
          );
        })}
      </ul>
      {latest && (
        <p class="quiet words">
          Verified by {latest.by} <Ago at={latest.at} />: {latest.summary}
        </p>
      )}
    </Part>
  );
}
