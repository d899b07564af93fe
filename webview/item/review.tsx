import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { ItemDetail } from '../../src/core/views/item';
import type { Review as ReviewView } from '../../src/core/views/review';
import { act } from '../actions';
import { TextBox } from '../controls';
import { Fold, Page, Part } from '../panel';
import { Byline } from '../parts';
import { Say } from '../say';
import { keepNote, state } from '../state';
import { SentComments, UnsentComments } from './comments';
import { Criteria } from './criteria';
import { Evidence } from './evidence';
import { Findings } from './findings';
import { OriginText } from './links';
import { Markdown } from './markdown';
import { ProofTable, ProofVerdict } from './proof';
import { LandingTrouble, messageKey, ReviewActions } from './review-actions';
import { OpenChanges } from './review-diff';
import { ReviewFiles } from './review-files';
import type { Opener } from './spot-link';
import { Rebuilt, StandsOn } from './stack';

export function Review({ detail, review }: { detail: ItemDetail; review: ReviewView }): JSX.Element {
  const { id } = detail.card;
  const { change } = detail;
  const { report, hasDiff, files } = review;
  const opener: Opener = ({ path, line }) =>
    hasDiff && files.some((file) => file.path === path)
      ? () => act({ type: 'openDiff', id, path, of: 'files', line })
      : undefined;
  return (
    <Page footer={<ReviewActions detail={detail} review={review} />}>
      <div class="stack">
        <Rebuilt id={id} review={review} />
        <ProofVerdict detail={detail} review={review} />
        <OpenChanges id={id} review={review} />
        <LandingTrouble detail={detail} review={review} />
        <Findings callouts={review.callouts} opener={opener} />
        <StandsOn standsOn={change?.standsOn} />
      </div>
      <UnsentComments id={id} review={review} />
      <SentComments id={id} review={review} />
      <Criteria detail={detail} review={review} opener={opener} />
      <ProofTable rows={review.rows} />
      {report && (
        <Part title={t('Summary')} aside={<Byline by={report.by} at={report.at} />}>
          <Markdown text={report.summary} />
          {report.origin && (
            <p>
              <Say text={t('Origin: {0}')} parts={[<OriginText key="origin" origin={report.origin} />]} />
            </p>
          )}
        </Part>
      )}
      <ReviewFiles detail={detail} review={review} />
      <Evidence review={review} />
      {change && (!detail.branch?.head || !detail.branch.fetched) && (
        <Fold title={t('Commit message')}>
          <TextBox
            label={t('Commit message')}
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
