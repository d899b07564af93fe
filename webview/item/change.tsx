// Where an item's change is while it has not landed, and the ways to move it.
import type { JSX } from 'preact';
import { count, listOf } from '../../src/core/text';
import type { ItemDetail } from '../../src/core/views/item';
import type { ChangeView } from '../../src/core/views/review';
import { Callout, RequestButton } from '../parts';

function whereText({ files, inCheckout, folder }: ChangeView): string {
  if (inCheckout.length === files.length) return 'in your checkout';
  if (inCheckout.length) return `set aside, except ${listOf(inCheckout)}, which may hold your own work`;
  return folder ? `in the worktree ${folder}` : 'kept outside your checkout';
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
      ? 'Dropped change'
      : status === 'done'
        ? 'Uncommitted change'
        : change.unfinished
          ? 'Unfinished change'
          : 'Change';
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
          <strong>Its change could not be {stuck.doing === 'save' ? 'saved' : 'moved'}.</strong> {stuck.message}{' '}
          {stuck.next}
        </p>
      )}
      {files.length > 0 && (
        <>
          <strong>{name}</strong> to {count(files.length, 'file')}, {whereText(change)}: {listOf(files)}
          <div class="quiet words">Kept on {change.ref}</div>
        </>
      )}
      {status === 'dropped' && neededBy.length > 0 && (
        <div>Made beside it or on top of it, and may need it: {listOf(neededBy)}.</div>
      )}
      {!change.live && (
        <div class="buttons">
          {status === 'done' && <RequestButton request={{ type: 'commit', id }}>Commit this item</RequestButton>}
          {inCheckout.length > 0 &&
            button('set-aside', 'Set aside', 'Take all of these files out of the checkout. The change is kept')}
          {inCheckout.length < files.length &&
            status !== 'dropped' &&
            button('bring-back', 'Bring back', 'Put the change into the checkout')}
          {(stuck || (inCheckout.length > 0 && !change.stays && (change.unfinished || status === 'dropped'))) &&
            button('leave', 'Leave', 'Leave the files as they are now, and move them no more')}
          {change.unfinished && files.length > 0 && button('discard', 'Discard…', 'Have the next run start afresh')}
        </div>
      )}
    </Callout>
  );
}
