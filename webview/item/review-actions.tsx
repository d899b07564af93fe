import type { JSX } from 'preact';
import { sentences, t } from '../../src/core/language';
import type { Doubt } from '../../src/core/requests/deciding';
import type { ItemDetail } from '../../src/core/views/item';
import type { Review, TroubleView } from '../../src/core/views/review';
import { act, seen, tell } from '../actions';
import { firstToLand } from '../beneath';
import { follow } from '../board/focus';
import { openMenu } from '../board/menu';
import { Button, IconButton, PlainButton } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { goOn, goOnOrClose } from '../deciding/morning';
import { moved } from '../moves';
import { Fold, MainKey } from '../panel';
import { Callout, Output } from '../parts';
import { Say } from '../say';
import { isReadOnly, keepNote, state } from '../state';
import type { MenuEntry } from '../state';
import { Testing } from '../testing';
import { BranchNote } from './branch';
import { useSeenCard } from './seen-version';
import { giveBack, SendBack } from './send-back';
import { openBeneath } from './stack';

export const messageKey = (id: string): string => `${id}:commit-message`;

const troubleOf = ({ change, branch }: ItemDetail): TroubleView | undefined => change?.trouble ?? branch?.trouble;

/** Why the change cannot land as it is. It stands above the review, where there is room for the checks' output. */
export function LandingTrouble({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element | null {
  const { card, branch } = detail;
  const trouble = troubleOf(detail);
  if (trouble?.doing !== 'land' || (card.status !== 'in-progress' && !branch?.outgrown)) return null;
  const button = trouble.code !== 'unproven' && (
    <PlainButton look="small primary" disabled={isReadOnly(card) || isUnseen(card.id)} onClick={() => giveBack(detail)}>
      {t('Give it back to a worker')}
    </PlainButton>
  );
  return (
    <Callout tone={trouble.code === 'unproven' ? 'warn' : 'bad'} actions={button}>
      <span class="words">
        {trouble.message} <span class="quiet">{trouble.next}</span>
      </span>
      {review.checkOutput && (
        <Fold title={t('Output')}>
          <Output label={t("The checks' output")} text={review.checkOutput} />
        </Fold>
      )}
    </Callout>
  );
}

export function ReviewActions({ detail, review }: { detail: ItemDetail; review: Review }): JSX.Element {
  const { card, holds, testing, change, branch } = detail;
  const { id } = card;
  const isCommitted = branch?.head !== undefined;
  const { seenCard, seenHead, notice } = useSeenCard(
    card,
    change?.head ?? branch?.head,
    isCommitted && !branch.outdated,
  );
  const trouble = troubleOf(detail);
  const disabled = isReadOnly(card) || isUnseen(id);
  const first = firstToLand(change?.standsOn ?? []);
  const warnings = [
    !review.report && t('There is no report.'),
    holds.length > 0 && t('A question is still open.'),
  ].filter(Boolean);
  const doubts: Doubt[] = [];
  if (warnings.length) doubts.push('unreported');
  if (change?.mixed.length) doubts.push('mixed');
  if (trouble?.code === 'unproven') doubts.push('unproven');
  const anyway = doubts.length > 0;
  const isOnBranch = isCommitted && branch.state !== 'merged';
  const wishes = { anyway: doubts, message: state.notes[messageKey(id)] };

  async function confirmDone(commit: boolean): Promise<void> {
    if (!(await act({ type: 'done', ...seen(seenCard), head: seenHead, commit, ...wishes }))) return;
    keepNote(messageKey(id));
    if (!commit) return moved([card], 'done');
    follow(id, 'done');
    tell(isOnBranch ? t('{0} is done on its branch.', id) : t('{0} is done and committed.', id));
    goOn(id);
  }

  const withChange = (entries: MenuEntry[]): MenuEntry[] => (change && !change.live ? entries : []);
  // What is done lies in the checkout, where this change can join it.
  const canJoinCheckout =
    !isCommitted && !card.away && !firstToLand(change?.standsOn.filter((one) => one.state !== 'uncommitted') ?? []);
  const more = [
    [
      ...(canJoinCheckout ? [{ label: t('Confirm done without committing'), run: () => confirmDone(false) }] : []),
      ...withChange(
        first || (branch?.fetched && !branch.outdated)
          ? []
          : [{ label: t('Put on a branch'), run: () => act({ type: 'branch', id, ...wishes }) }],
      ),
    ],
    withChange([
      { label: t('Try it in a terminal'), run: () => act({ type: 'tryIt', id, window: false }) },
      { label: t('Try it in a window'), run: () => act({ type: 'tryIt', id, window: true }) },
    ]),
  ];
  const openFirst = first && (
    <Button primary title={t('It has to land before this one')} onClick={() => openBeneath(first)}>
      {t('Open {0}', first.id)}
    </Button>
  );
  const canLand = trouble?.doing !== 'land';
  const isPlain = canLand && !anyway && !review.unsent.length;
  const landing = isPlain
    ? t('Commit the change on your branch (Ctrl/Cmd+Enter)')
    : t('Commit the change on your branch');
  const deciding = isOnBranch
    ? t('Commit your decision on its branch. Unless they have passed here, its tests run on your machine first')
    : t('Commit your decision. The code is committed already');
  const confirm = (
    <Button
      key="confirm"
      primary={!review.unsent.length && (anyway || canLand)}
      disabled={disabled}
      title={isCommitted ? deciding : landing}
      // The second click of a double click began on another review.
      onClick={({ detail: clicks }) => clicks < 2 && confirmDone(true)}
    >
      {anyway ? t('Confirm done anyway') : t('Confirm done')}
    </Button>
  );
  const retest = (
    <Button disabled={disabled || Boolean(testing)} onClick={() => act({ type: 'retest', id })}>
      {t('Run tests again')}
    </Button>
  );
  return (
    <>
      {testing && <Testing progress={testing} />}
      <div role="status">
        {review.commit && (
          <Callout tone="good" icon="git-commit">
            <Say
              text={t('Committed as {0}. The board pushes no code.')}
              parts={[<code key="commit">{review.commit.slice(0, 10)}</code>]}
            />
          </Callout>
        )}
        <BranchNote detail={detail} />
      </div>
      {branch?.outgrown && notice}
      {card.status === 'done' ? (
        <div class="buttons">
          {branch?.outgrown && confirm}
          {openFirst}
          {change && !first && (
            <Button primary disabled={disabled} onClick={() => act({ type: 'commit', id, ...wishes })}>
              {t('Commit this item')}
            </Button>
          )}
          {retest}
        </div>
      ) : (
        <>
          {notice}
          {warnings.length > 0 && <Callout tone="warn">{sentences(...warnings)}</Callout>}
          <SendBack detail={detail} card={seenCard} onSent={() => goOnOrClose(id)}>
            {(sendBack) => (
              <>
                {openFirst ?? (isPlain ? <MainKey>{confirm}</MainKey> : confirm)}
                <IconButton
                  icon="chevron-down"
                  label={t('More ways to finish')}
                  disabled={disabled || !more.flat().length}
                  onClick={(event) => openMenu(t('More ways to finish'), event.target as Element, more)}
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
