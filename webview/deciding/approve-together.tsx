import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { plural, t } from '../../src/core/language';
import { describeMode } from '../../src/core/modes';
import type { Explained } from '../../src/core/refusal';
import type { ApprovalEntry } from '../../src/core/views/together';
import { closePanel, refusalText, refuse, seen } from '../actions';
import { SUBMIT_KEY } from '../bindings';
import { Button } from '../controls';
import { send } from '../host';
import { moved } from '../moves';
import { Fold, MainKey, Page, Panel } from '../panel';
import { isReadOnly, state } from '../state';
import { Entry, Reasons, useListing } from './listing';
import { Commands, DecisionsAndSteps, Goal, Scope, TheRest, UnusualMode, Warnings } from './plan-view';
import { SinceRead } from './since-read';

function Plan({ card: { id, dependsOn }, ...texts }: ApprovalEntry): JSX.Element {
  const { approval } = texts;
  return (
    <>
      <SinceRead approval={approval} />
      <Warnings approval={approval} />
      <Goal id={id} {...texts} />
      <Scope approval={approval} />
      <UnusualMode approval={approval} />
      <div class="folds">
        <Fold title={t('The whole plan')}>
          <div class="parts">
            <DecisionsAndSteps approval={approval} />
            <TheRest id={id} {...texts} />
            {!approval.unusualMode && <p>{describeMode(approval.contract.tdd)}</p>}
            {dependsOn.length > 0 && <p>{t('It depends on {0}.', dependsOn.join(', '))}</p>}
            <Commands approval={approval} />
          </div>
        </Fold>
      </div>
    </>
  );
}

/** Every rule is checked before the first approval is written, so only the system can stop it part of the way. */
function whatFailed(refusal: Explained): string {
  return ['disk-full', 'no-access', 'unexpected'].includes(refusal.code)
    ? t('Some may be approved already. {0}', refusalText(refusal))
    : t('Nothing was approved. {0}', refusalText(refusal));
}

export function ApproveTogether({ ids }: { ids: string[] }): JSX.Element {
  const { listing, notice, refused } = useListing<ApprovalEntry>({ type: 'listApprovals', ids });
  const [unticked, setUnticked] = useState<string[]>([]);
  const cards = (listing?.entries ?? []).map(({ card }) => card).filter(({ id }) => !unticked.includes(id));

  async function approve(): Promise<void> {
    const { screen } = state;
    const refusal = await send({ type: 'approveTogether', cards: cards.map(seen) });
    const isOpen = state.screen === screen;
    if (refusal) return (isOpen ? refused : refuse)(whatFailed(refusal));
    if (isOpen) closePanel();
    moved(cards, 'planned');
  }

  const footer = (
    <>
      {notice}
      <div class="buttons">
        <MainKey>
          <Button primary title={SUBMIT_KEY} disabled={!cards.length || isReadOnly()} onClick={approve}>
            {plural(cards.length, 'Approve {0} item', 'Approve {0} items')}
          </Button>
        </MainKey>
        <Button onClick={closePanel}>{t('Cancel')}</Button>
      </div>
    </>
  );
  return (
    <Panel label={t('Approve together')} heading={<h2 class="clip">{t('Approve together')}</h2>}>
      <Page footer={footer}>
        {listing && (
          <>
            <p class="quiet">
              {listing.entries.length
                ? t('All that are ticked are approved, or none. No work starts until you start it or run the queue.')
                : t('None of these can be approved now.')}
            </p>
            <ul class="list entries">
              {listing.entries.map((entry) => {
                const { id } = entry.card;
                const tick = (chosen: boolean): void =>
                  setUnticked(chosen ? unticked.filter((each) => each !== id) : [...unticked, id]);
                return (
                  <Entry key={id} card={entry.card} chosen={!unticked.includes(id)} onChange={tick}>
                    <Plan {...entry} />
                  </Entry>
                );
              })}
            </ul>
            <Reasons title={t('Left out')} items={listing.leftOut} sheet="approval" />
          </>
        )}
      </Page>
    </Panel>
  );
}
