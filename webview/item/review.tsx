import type { JSX } from 'preact';
import type { Verdict } from '../../src/core/log/events';
import type { ItemDetail, Review as ReviewView } from '../../src/core/views';
import { act } from '../actions';
import { chatEntries } from '../board/card-menu';
import { Icon, PlainButton } from '../controls';
import type { Tone } from '../controls';
import { Page, Part } from '../panel';
import { Ago, Callout, FileList } from '../parts';
import { OriginText } from './details';
import { Evidence } from './evidence';
import { Markdown } from './markdown';
import { ReviewActions } from './review-actions';

interface ReviewProps {
  detail: ItemDetail;
  review: ReviewView;
}

const VERDICT_ICONS: Record<Verdict['verdict'], [string, Tone]> = {
  pass: ['pass-filled', 'good'],
  fail: ['error', 'bad'],
  unsure: ['question', 'warn'],
};

const FILE_GROUPS = [
  ['files', 'Changed files'],
  ['filesAtRed', 'The change at red'],
  ['outsideFiles', 'Changed outside the scope'],
] as const;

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
  const { report, callouts, hasDiff } = review;
  const byline = report && (
    <span class="quiet">
      {report.by} · <Ago at={report.at} />
    </span>
  );
  return (
    <Page footer={<ReviewActions detail={detail} review={review} />}>
      <div class="stack">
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
      {FILE_GROUPS.filter(([of]) => review[of].length).map(([of, title]) => (
        <Part key={of} title={title}>
          {of === 'outsideFiles' && <p class="quiet">These may be your own edits. They are not part of the item.</p>}
          <FileList files={review[of]} open={hasDiff ? (path) => act({ type: 'openDiff', id, path, of }) : undefined} />
        </Part>
      ))}
    </Page>
  );
}
