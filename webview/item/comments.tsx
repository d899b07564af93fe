// The person's comments on lines: those that are not sent yet, and what became of the others.
import type { JSX } from 'preact';
import { currentComments, type LineComment, placeText, type SentComment } from '../../src/core/comments';
import { plural, t } from '../../src/core/language';
import { withoutControls } from '../../src/core/text';
import { describeFate, type Fate, type Followed, type Review } from '../../src/core/views/review';
import { act } from '../actions';
import { Icon, IconButton, type IconLook, PlainButton } from '../controls';
import { Fold, Part } from '../panel';
import { RequestButton } from '../parts';

const FATE_ICONS: Record<Fate, IconLook> = {
  changed: { name: 'diff-modified', tone: 'good' },
  deleted: { name: 'diff-removed', tone: 'good' },
  beside: { name: 'diff-added', tone: 'info' },
  unchanged: { name: 'circle-slash', tone: 'warn' },
  unknown: { name: 'question', tone: 'quiet' },
};

export function CommentBody({ comment: { quote, side, text } }: { comment: LineComment }): JSX.Element {
  const Quote = side === 'old' ? 'del' : 'code';
  return (
    <>
      {quote.trim() && <Quote class="quoted">{withoutControls(quote)}</Quote>}
      <p class="said">{withoutControls(text)}</p>
    </>
  );
}

function Place({ id, comment }: { id: string; comment: LineComment & Followed }): JSX.Element {
  const place = withoutControls(placeText(comment.now ?? comment));
  if (!comment.now) return <span class="grow words">{place}</span>;
  return (
    <span class="grow">
      <PlainButton
        look="link"
        title={t('Open {0} in the diff', place)}
        onClick={() => act({ type: 'openComment', id, comment: comment.id })}
      >
        {place}
      </PlainButton>
    </span>
  );
}

export function UnsentComments({ id, review: { unsent } }: { id: string; review: Review }): JSX.Element | null {
  if (!unsent.length) return null;
  const discard = unsent.length > 1 && (
    <RequestButton look="link" request={{ type: 'deleteComments', id, comments: unsent.map((one) => one.id) }}>
      {t('Discard all…')}
    </RequestButton>
  );
  return (
    <Part title={t('Unsent comments')} aside={discard}>
      <ul class="list comments" aria-label={t('Unsent comments')}>
        {unsent.map((comment) => (
          <li key={comment.id}>
            <div class="line">
              <Place id={id} comment={comment} />
              <IconButton
                icon="trash"
                label={t('Delete the comment on {0}', withoutControls(placeText(comment)))}
                onClick={() => act({ type: 'deleteComments', id, comments: [comment.id] })}
              />
            </div>
            <CommentBody comment={comment} />
          </li>
        ))}
      </ul>
    </Part>
  );
}

function SentList({
  id,
  label,
  comments,
}: {
  id: string;
  label: string;
  comments: (SentComment & Followed)[];
}): JSX.Element {
  return (
    <ul class="list comments" aria-label={label}>
      {comments.map((comment) => (
        <li key={comment.id}>
          <div class="line">
            <Place id={id} comment={comment} />
          </div>
          <CommentBody comment={comment} />
          <div class="reply">
            <span class="quiet">{comment.reply ? t('{0} replied', comment.reply.by) : t('No reply yet')}</span>
            {comment.reply && <p class="said">{withoutControls(comment.reply.text)}</p>}
          </div>
          <div class="check-line fate" title={t('The board found this by comparing the files.')}>
            <Icon {...FATE_ICONS[comment.fate]} />
            {describeFate(comment)}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function SentComments({ id, review: { comments } }: { id: string; review: Review }): JSX.Element | null {
  if (!comments.length) return null;
  const current = currentComments(comments);
  const earlier = comments.filter((comment) => comment.earlier);
  const earlierLabel = plural(earlier.length, '{0} comment of an earlier review', '{0} comments of earlier reviews');
  return (
    <Part title={t('Your comments')}>
      {current.length > 0 && <SentList id={id} label={t('Your comments')} comments={current} />}
      {earlier.length > 0 && (
        <div class="folds">
          <Fold title={earlierLabel}>
            <SentList id={id} label={earlierLabel} comments={earlier} />
          </Fold>
        </div>
      )}
    </Part>
  );
}
