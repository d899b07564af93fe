import type { JSX } from 'preact';
import type { Doubt } from '../../src/core/requests/deciding';
import type { ItemDetail } from '../../src/core/views/item';
import type { Review } from '../../src/core/views/review';
import { act, announce, closePanel, seen, tell } from '../actions';
import { firstToLand } from '../beneath';
import { openMenu } from '../board/card-menu';
import { follow } from '../board/focus';
import { Button, IconButton, PlainButton } from '../controls';
import { moved } from '../moves';
import { Fold } from '../panel';
import { Callout, Output } from '../parts';
import { isReadOnly, keepNote, state } from '../state';
import type { MenuEntry } from '../state';
import { Testing } from '../testing';
import { openNextReview, useArrival } from './next-review';
import { useSeenCard } from './seen-version';
import { giveBack, SendBack } from './send-back';
import { openBeneath } from './stack';

export const messageKey = (id: string): string => `${id} commit message`;

/** Why the change cannot land as it is. It stands above the review, where there is room for the checks' output. */
export function LandingTrouble({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element | null {
  const { card, change } = detail;
  const trouble = change?.trouble;
  if (!change || trouble?.doing !== 'land' || card.status !== 'in-progress') return null;
  const button = trouble.code !== 'unproven' && (
    <PlainButton look="small primary" disabled={isReadOnly(card)} onClick={() => giveBack(detail)}>
      Give it back to a worker
    </PlainButton>
  );
  return (
    <Callout tone={trouble.code === 'unproven' ? 'warn' : 'bad'} actions={button}>
      <span class="words">
        {trouble.message} <span class="quiet">{trouble.next}</span>
      </span>
      {review.checkOutput && (
        <Fold title="Output">
          <Output label="The checks' output" text={review.checkOutput} />
        </Fold>
      )}
    </Callout>
  );
}

export function ReviewActions({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { card, holds, testing, change } = detail;
  const { id } = card;
  const { seenCard, notice } = useSeenCard(card);
  const disabled = isReadOnly(card);
  const { landed, isUnseen } = useArrival(id);
  const first = firstToLand(change?.standsOn ?? []);
  const doubts = [!review.report && 'There is no report.', holds.length > 0 && 'A question is still open.'].filter(
    Boolean,
  );
  const shown: Doubt[] = [];
  if (doubts.length) shown.push('unreported');
  if (change?.mixed.length) shown.push('mixed');
  if (change?.trouble?.code === 'unproven') shown.push('unproven');
  const anyway = shown.length > 0;
  const wishes = { anyway: shown, message: state.notes[messageKey(id)] };

  async function confirmDone(commit: boolean): Promise<void> {
    if (!(await act({ type: 'done', ...seen(seenCard), head: change?.head, commit, ...wishes }))) return;
    keepNote(messageKey(id));
    if (!commit) return moved([card], 'done');
    // A toast would push the next review's buttons from under the pointer.
    if (openNextReview(id)) return announce(`${id} is done and committed. The next review is open.`);
    follow(id, 'done');
    tell(`${id} is done and committed.`);
  }

  const withChange = (entries: MenuEntry[]): MenuEntry[] => (change && !change.live ? entries : []);
  // What is done lies in the checkout, where this change can join it.
  const canJoinCheckout = !firstToLand(change?.standsOn.filter((one) => one.state !== 'uncommitted') ?? []);
  const more = [
    [
      ...(canJoinCheckout ? [{ label: 'Confirm done without committing', run: () => confirmDone(false) }] : []),
      ...withChange(first ? [] : [{ label: 'Put on a branch', run: () => act({ type: 'branch', id, ...wishes }) }]),
    ],
    withChange([
      { label: 'Try it in a terminal', run: () => act({ type: 'tryIt', id, window: false }) },
      { label: 'Try it in a window', run: () => act({ type: 'tryIt', id, window: true }) },
    ]),
  ];
  const openFirst = first && (
    <Button primary title="It has to land before this one" onClick={() => openBeneath(first)}>
      Open {first.id}
    </Button>
  );
  const retest = (
    <Button disabled={disabled || Boolean(testing)} onClick={() => act({ type: 'retest', id })}>
      Run tests again
    </Button>
  );
  return (
    <>
      {testing && <Testing progress={testing} />}
      <div role="status">
        {review.commit && (
          <Callout tone="good" icon="git-commit">
            Committed as <code>{review.commit.slice(0, 10)}</code>. Nothing was pushed.
          </Callout>
        )}
        {change?.branch && (
          <Callout tone="good" icon="git-branch">
            On the branch <code>{change.branch}</code>. Nothing was pushed.
          </Callout>
        )}
      </div>
      {card.status === 'done' ? (
        <div class="buttons">
          {openFirst}
          {change && !first && (
            <Button primary disabled={disabled} onClick={() => act({ type: 'commit', id, ...wishes })}>
              Commit this item
            </Button>
          )}
          {retest}
        </div>
      ) : (
        <>
          {landed && (
            <Callout tone="good" icon="git-commit">
              {landed} is done and committed. This is the next review.
            </Callout>
          )}
          {notice}
          {doubts.length > 0 && <Callout tone="warn">{doubts.join(' ')}</Callout>}
          <SendBack detail={detail} card={seenCard} onSent={closePanel}>
            {(sendBack) => (
              <>
                {openFirst ?? (
                  <Button
                    key="confirm"
                    primary={!review.unsent.length && (anyway || change?.trouble?.doing !== 'land')}
                    disabled={disabled || isUnseen}
                    title="Commit the change on your branch"
                    // The second click of a double click began on another review.
                    onClick={({ detail: clicks }) => clicks < 2 && confirmDone(true)}
                  >
                    {anyway ? 'Confirm done anyway' : 'Confirm done'}
                  </Button>
                )}
                <IconButton
                  icon="chevron-down"
                  label="More ways to finish"
                  disabled={disabled}
                  onClick={(event) => openMenu('More ways to finish', event.target as Element, more)}
                />
                {sendBack}
                {retest}
              </>
            )}
          </SendBack>
        </>
      )}
    </>
  );
}
