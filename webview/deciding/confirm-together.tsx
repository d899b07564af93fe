import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { plural, t } from '../../src/core/language';
import { MODE_WORDS } from '../../src/core/modes';
import { untickedAfter } from '../../src/core/views/together';
import type { Landing, ReviewEntry } from '../../src/core/views/together';
import { act, announce, closePanel, openItem, refusalText, refuse, seen, tell } from '../actions';
import { SUBMIT_KEY } from '../bindings';
import { dropSelection } from '../board/selection';
import { Button, Icon, PlainButton } from '../controls';
import { ask } from '../host';
import { messageKey } from '../item/review-actions';
import { MainKey, Page, Panel, Part } from '../panel';
import { Callout, FileList } from '../parts';
import { isReadOnly, keepNote, state } from '../state';
import { Entry, Reasons, useListing } from './listing';
import { goBeside, stops } from './morning';

type Outcome = Landing & { title: string };

function summaryOf(outcomes: Landing[]): string {
  const landed = outcomes.filter(({ refusal }) => !refusal).length;
  return landed === outcomes.length
    ? plural(landed, '{0} item is done. Nothing was pushed.', '{0} items are done. Nothing was pushed.')
    : t('{0} of {1} landed. Nothing was pushed.', landed, outcomes.length);
}

function Outcomes({ outcomes }: { outcomes: Outcome[] }): JSX.Element {
  const landed = outcomes.filter(({ refusal }) => !refusal);
  const failed = outcomes.flatMap(({ id, title, refusal }) =>
    refusal ? { id, title, why: refusalText(refusal) } : [],
  );
  const footer = (
    <div class="buttons">
      {stops().length > 0 && (
        <Button primary onClick={() => goBeside(1)}>
          {t('Next (N)')}
        </Button>
      )}
      <Button onClick={closePanel}>{t('Close')}</Button>
    </div>
  );
  return (
    <Page footer={footer}>
      <Callout tone={failed.length ? 'warn' : 'good'}>{summaryOf(outcomes)}</Callout>
      <Reasons title={t('Did not land')} items={failed} sheet="review" />
      {landed.length > 0 && (
        <Part title={t('Landed')}>
          <ul class="list" aria-label={t('Landed')}>
            {landed.map(({ id, title, commit }) => (
              <li key={id} class="check-line">
                <Icon name="git-commit" tone="good" />
                <div>
                  {title}
                  <div class="quiet">
                    {commit ? <code>{commit.slice(0, 10)}</code> : t('There was nothing to commit.')}
                  </div>
                </div>
              </li>
            ))}
          </ul>
        </Part>
      )}
    </Page>
  );
}

function Change({ card: { id }, verdict, tdd, summary, files, after }: ReviewEntry): JSX.Element {
  return (
    <div class="stack">
      <div class="line">
        <Icon name="pass" tone="good" />
        <span class="grow">
          {verdict} {tdd && <span class="quiet">· {MODE_WORDS[tdd].label}</span>}
        </span>
        <PlainButton look="link" onClick={() => openItem(id, 'review')}>
          {t('Open its review')}
        </PlainButton>
      </div>
      <p class="words">{summary}</p>
      <FileList files={files} open={(path) => act({ type: 'openDiff', id, path, of: 'files' })} />
      {after.length > 0 && <p class="quiet">{t('It lands after {0}.', after.join(', '))}</p>}
    </div>
  );
}

function Choice({ ids, onLanded }: { ids?: string[]; onLanded: (outcomes: Outcome[]) => void }): JSX.Element {
  const { listing, notice, refused } = useListing<ReviewEntry>({ type: 'listReviews', ids });
  const [unticked, setUnticked] = useState<string[]>([]);
  const [isLanding, setLanding] = useState(false);
  const entries = listing?.entries ?? [];
  const chosen = entries.filter(({ card }) => !unticked.includes(card.id));

  async function confirm(): Promise<void> {
    const { screen } = state;
    const cards = chosen.map(({ card, head }) => ({ ...seen(card), head, message: state.notes[messageKey(card.id)] }));
    setLanding(true);
    const { result, error } = await ask<Landing[]>({ type: 'confirmTogether', cards });
    setLanding(false);
    // Landing takes a while, in which the person may have gone elsewhere.
    const isOpen = state.screen === screen;
    if (error) return (isOpen ? refused : refuse)(refusalText(error));
    const titles = new Map(chosen.map(({ card }) => [card.id, card.title]));
    const outcomes = (result ?? []).map((landing) => ({ ...landing, title: titles.get(landing.id) ?? landing.id }));
    for (const { id, refusal } of outcomes) if (!refusal) keepNote(messageKey(id));
    dropSelection();
    onLanded(outcomes);
    (isOpen ? announce : outcomes.some(({ refusal }) => refusal) ? refuse : tell)(summaryOf(outcomes));
  }

  const footer = (
    <>
      {notice}
      <div role="status">{isLanding && t('Checking and committing, one by one…')}</div>
      <div class="buttons">
        <MainKey>
          <Button primary title={SUBMIT_KEY} disabled={!chosen.length || isLanding || isReadOnly()} onClick={confirm}>
            {plural(chosen.length, 'Confirm {0} item done', 'Confirm {0} items done')}
          </Button>
        </MainKey>
        {!isLanding && <Button onClick={closePanel}>{t('Cancel')}</Button>}
      </div>
    </>
  );
  return (
    <Page footer={footer}>
      {listing && (
        <>
          <p class="quiet">
            {entries.length
              ? t('Each that is ticked becomes one commit on your branch, in this order. This cannot be undone here.')
              : t('No review is proven and ready to land.')}
          </p>
          <ol class="list entries" inert={isLanding}>
            {entries.map((entry) => {
              const { id } = entry.card;
              const tick = (ticked: boolean): void => setUnticked(untickedAfter(entries, unticked, id, ticked));
              return (
                <Entry key={id} card={entry.card} chosen={!unticked.includes(id)} onChange={tick}>
                  <Change {...entry} />
                </Entry>
              );
            })}
          </ol>
          <Reasons title={t('To review one by one')} items={listing.leftOut} sheet="review" />
        </>
      )}
    </Page>
  );
}

/** Without `ids`, it is about every review that waits. */
export function ConfirmTogether({ ids }: { ids?: string[] }): JSX.Element {
  const [outcomes, setOutcomes] = useState<Outcome[]>();
  return (
    <Panel label={t('Confirm together')} heading={<h2 class="clip">{t('Confirm together')}</h2>}>
      {outcomes ? <Outcomes outcomes={outcomes} /> : <Choice ids={ids} onLanded={setOutcomes} />}
    </Panel>
  );
}
