// Where an item's change is while it has not landed, and the ways to move it.
import type { JSX } from 'preact';
import { plural, sentences, t } from '../../src/core/language';
import { listOf } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import type { ChangeView, TroubleView } from '../../src/core/views/review';
import { Callout, RequestButton } from '../parts';
import { Say } from '../say';

function whereText({ files, inCheckout, folder }: ChangeView): string {
  if (inCheckout.length === files.length) return t('{0} to {1}, in your checkout: {2}');
  if (inCheckout.length) return t('{0} to {1}, set aside, except {3}, which may hold your own work: {2}');
  return folder ? t('{0} to {1}, in the worktree {3}: {2}') : t('{0} to {1}, kept outside your checkout: {2}');
}

export function troubleText({ doing }: TroubleView): string {
  return doing === 'save' ? t('Its change could not be saved.') : t('Its change could not be moved.');
}

export function ChangeAlert({
  detail: { card },
  change,
}: {
  detail: ItemDetail;
  change: ChangeView;
}): JSX.Element | null {
  const { id, status } = card;
  const { files, inCheckout, trouble, neededBy } = change;
  const stuck = trouble && trouble.doing !== 'land' && trouble;
  if (change.live && !stuck) return null;
  const name =
    status === 'dropped'
      ? t('Dropped change')
      : status === 'done'
        ? t('Uncommitted change')
        : change.unfinished
          ? t('Unfinished change')
          : t('Change');
  const button = (
    action: 'set-aside' | 'bring-back' | 'leave' | 'discard',
    label: string,
    title: string,
  ): JSX.Element => (
    <RequestButton title={title} request={{ type: 'change', id, action }}>
      {label}
    </RequestButton>
  );
  return (
    <Callout tone={stuck ? 'bad' : 'info'} icon="archive">
      {stuck && (
        <p class="words">
          <strong>{troubleText(stuck)}</strong> {sentences(stuck.message, stuck.next)}
        </p>
      )}
      {files.length > 0 && (
        <>
          <Say
            text={whereText(change)}
            parts={[
              <strong key="name">{name}</strong>,
              plural(files.length, '{0} file', '{0} files'),
              listOf(files),
              inCheckout.length ? listOf(inCheckout) : change.folder,
            ]}
          />
          <div class="quiet words">{t('Kept on {0}', change.ref)}</div>
        </>
      )}
      {status === 'dropped' && neededBy.length > 0 && (
        <div>{t('Made beside it or on top of it, and may need it: {0}.', listOf(neededBy))}</div>
      )}
      {!change.live && (
        <div class="buttons">
          {status === 'done' && <RequestButton request={{ type: 'commit', id }}>{t('Commit this item')}</RequestButton>}
          {inCheckout.length > 0 &&
            button('set-aside', t('Set aside'), t('Take all of these files out of the checkout. The change is kept'))}
          {inCheckout.length < files.length &&
            status !== 'dropped' &&
            button('bring-back', t('Bring back'), t('Put the change into the checkout'))}
          {(stuck || (inCheckout.length > 0 && !change.stays && (change.unfinished || status === 'dropped'))) &&
            button('leave', t('Leave'), t('Leave the files as they are now, and move them no more'))}
          {change.unfinished &&
            files.length > 0 &&
            button('discard', t('Discard…'), t('Have the next run start afresh'))}
        </div>
      )}
    </Callout>
  );
}
