import type { JSX } from 'preact';
import type { Verdict } from '../../src/core/log/events';
import type { ItemDetail, Review as ReviewView } from '../../src/core/views';
import { chatEntries } from '../board/card-menu';
import { Icon, PlainButton, TextBox } from '../controls';
import type { Tone } from '../controls';
import { Fold, Page, Part } from '../panel';
import { Ago, Callout } from '../parts';
import { keepNote, state } from '../state';
import { OriginText } from './details';
import { Evidence } from './evidence';
import { Markdown } from './markdown';
import { LandingTrouble, messageKey, ReviewActions } from './review-actions';
import { ReviewFiles } from './review-files';

interface ReviewProps {
  detail: ItemDetail;
  review: ReviewView;
}

const VERDICT_ICONS: Record<Verdict['verdict'], [string, Tone]> = {
  pass: ['pass-filled', 'good'],
  fail: ['error', 'bad'],
  unsure: ['question', 'warn'],
};

function Acceptance({ detail, review }: ReviewProps): JSX.Element {
  const latest = review.verifications.at(-1);
  const criteria = new Set([...detail.acceptance, ...(latest?.verdicts.map(({ criterion }) => criterion) ?? [])]);
  const verify = chatEntries(detail.card).map(({ label, run }) => (
    <PlainButton key={label} look="link" onClick={run}>
      {label}
    </PlainButton>
  ));
  return (
    <Part title="Acceptance" aside={verify}>
      {!criteria.size && <p class="quiet">The item lists no criteria.</p>}
      <ul class="list">
        {[...criteria].map((criterion) => {
          const found = latest?.verdicts.find((verdict) => verdict.criterion === criterion);
          const [icon, tone] = found ? VERDICT_ICONS[found.verdict] : (['circle-large', 'quiet'] as const);
          return (
            <li key={criterion} class="check-line">
              <Icon name={icon} tone={tone} label={found?.verdict ?? 'not verified'} />
              <div>
                <Markdown text={criterion} />
                {found && <div class="quiet words">{found.why}</div>}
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

export function Review({ detail, review }: ReviewProps): JSX.Element {
  const { id } = detail.card;
  const { change } = detail;
  const { report, callouts } = review;
  const byline = report && (
    <span class="quiet">
      {report.by} · <Ago at={report.at} />
    </span>
  );
  return (
    <Page footer={<ReviewActions detail={detail} review={review} />}>
      <div class="stack">
        <LandingTrouble detail={detail} review={review} />
        {callouts.map(({ level, text }) => (
          <Callout key={text} tone={level === 'warning' ? 'warn' : 'info'}>
            {text}
          </Callout>
        ))}
      </div>
      {report && (
        <Part title="Summary" aside={byline}>
          <Markdown text={report.summary} />
          {report.origin && (
            <p>
              Origin: <OriginText origin={report.origin} />
            </p>
          )}
        </Part>
      )}
      <Acceptance detail={detail} review={review} />
      <Evidence review={review} />
      <ReviewFiles detail={detail} review={review} />
      {change && (
        <Fold title="Commit message">
          <TextBox
            label="Commit message"
            hideLabel
            rows={6}
            value={state.notes[messageKey(id)] ?? change.message}
            onInput={(text) => keepNote(messageKey(id), text)}
          />
        </Fold>
      )}
    </Page>
  );
}
