// Where an item's pull request stands, and what the person does next for it.
import type { JSX } from 'preact';
import { plural, t } from '../../src/core/language';
import type { BranchView } from '../../src/core/views/branch';
import type { ItemDetail } from '../../src/core/views/item';
import { act } from '../actions';
import { PlainButton } from '../controls';
import { Callout, RequestButton } from '../parts';
import { Say } from '../say';

function whereText({ state, outdated, outgrown, push, mergedInto }: BranchView, { card }: ItemDetail): string {
  if (mergedInto) return t('The branch {0} has been merged into {1}. Pull that to get it.');
  if (state === 'merged') return t('Your branch has this change already, so Confirm done commits only your decision.');
  if (state === 'gone') return t('The branch {0} is gone. If it was merged, pull. Otherwise bring the item back.');
  if (outgrown)
    return t('The code on {0} has changed since it was confirmed. Review it, and confirm it again or reopen it.');
  if (outdated || (state === 'home' && card.status !== 'in-progress'))
    return t('The branch {0} has an earlier state of this item. Put on a branch updates it after the report.');
  if (state === 'home') return t('On the branch {0}, and in your checkout too.');
  return push ? t('On the branch {0}. To push it, run {1}') : t('On the branch {0}.');
}

export function BranchNote({ detail }: { detail: ItemDetail }): JSX.Element | null {
  const { branch, card, change, review } = detail;
  if (!branch) return null;
  const { id } = card;
  const { name, state, push, fetched, beneath, outdated, outgrown, diverged, mergedInto } = branch;
  const copy = (what: 'command' | 'description', label: string): JSX.Element => (
    <PlainButton onClick={() => act({ type: 'copyForPull', id, what }, t('Copied.'))}>{label}</PlainButton>
  );
  const isMerged = state === 'merged' || mergedInto !== undefined;
  const isOpen = !isMerged && state !== 'gone' && !outdated;
  return (
    <Callout tone={state === 'gone' || outdated || outgrown || diverged ? 'warn' : 'info'} icon="git-pull-request">
      <div class="words">
        <Say
          text={whereText(branch, detail)}
          parts={[<code key="name">{name}</code>, <code key="other">{mergedInto ?? push}</code>]}
        />
      </div>
      {diverged && (
        <div class="words">
          <Say
            text={t(
              'The remote has newer commits on it, so git would refuse your push. To join them, run {0} and {1}, then push.',
            )}
            parts={[
              <code key="switch">{`git switch ${name}`}</code>,
              <code key="merge">{`git merge ${diverged}`}</code>,
            ]}
          />
        </div>
      )}
      {isOpen && !fetched && beneath > 0 && (
        <div>
          {plural(
            beneath,
            'It also holds {0} commit of yours that is not pushed. Push your own branch first.',
            'It also holds {0} commits of yours that are not pushed. Push your own branch first.',
          )}
        </div>
      )}
      {card.away && Boolean(change?.inCheckout.length) && (
        <div>{t('Some of its change is still in your checkout. Set that aside before you pull.')}</div>
      )}
      {!isMerged && (
        <div class="buttons">
          {isOpen && push && copy('command', t('Copy command'))}
          {isOpen && !fetched && review?.report && copy('description', t('Copy description'))}
          {card.away && (
            <RequestButton
              title={t('Work on it or land it here. Its branch stays as it is')}
              request={{ type: 'change', id, action: 'bring-back' }}
            >
              {t('Bring into my checkout')}
            </RequestButton>
          )}
        </div>
      )}
    </Callout>
  );
}
