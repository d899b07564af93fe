// An item whose work ended on another branch.
import type { JSX } from 'preact';
import type { Card } from '../../src/core/card';
import { branchFor, type Elsewhere } from '../../src/core/elsewhere';
import { t } from '../../src/core/language';
import { describeElsewhere } from '../../src/core/wording/branches';
import { act, seen } from '../actions';
import { PlainButton } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { Ago, Callout } from '../parts';
import { Say } from '../say';
import { isReadOnly } from '../state';

function explanation({ gone, branch }: Elsewhere, { id }: Card): JSX.Element | string {
  if (gone)
    return t(
      'That branch is gone, or no longer holds this work. If it was merged, pull. No agent gets the item meanwhile.',
    );
  if (!`/${branch}`.endsWith(`/${branchFor(id)}`))
    return t('No agent gets the item here. Merge that branch, or disregard its work if it is abandoned.');
  return (
    <Say
      text={t(
        "Its pull request is not shown, since the item's log here has events that the branch lacks. If they are uncommitted, set them aside with {0}. Otherwise run {1}, merge your branch into it, and review it there.",
      )}
      parts={[
        <code key="stash">{`git stash -u -- .gateboard/items/${id}`}</code>,
        <code key="switch">{`git switch ${branchFor(id)}`}</code>,
      ]}
    />
  );
}

export function ElsewhereAlert({ card }: { card: Card }): JSX.Element | null {
  const { elsewhere } = card;
  if (!elsewhere) return null;
  const disregard = (): Promise<boolean> =>
    act(
      { type: 'giveAgain', ...seen(card), event: elsewhere.event },
      t('The work on {0} no longer holds up {1}.', elsewhere.branch, card.id),
    );
  const isReported = card.needs.some(({ kind }) => kind === 'review');
  const button = (
    <PlainButton disabled={isReadOnly(card) || isUnseen(card.id)} onClick={disregard}>
      {isReported ? t('Disregard that branch') : t('Give to an agent again')}
    </PlainButton>
  );
  return (
    <Callout tone={elsewhere.gone ? 'warn' : 'quiet'} icon="git-branch" actions={button}>
      <strong>{t('{0}.', describeElsewhere(elsewhere))}</strong> {explanation(elsewhere, card)}
      <div class="quiet">
        {elsewhere.by} · <Ago at={elsewhere.at} />
      </div>
    </Callout>
  );
}
