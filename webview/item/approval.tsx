import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import type { ApprovalSheet } from '../../src/core/views/approval';
import type { ItemDetail } from '../../src/core/views/item';
import { act, seen } from '../actions';
import { SUBMIT_KEY } from '../bindings';
import { startChat, wantsChat } from '../chat';
import { Button } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { ModeChoice } from '../deciding/mode-choice';
import { goOnOrClose } from '../deciding/morning';
import { Commands, DecisionsAndSteps, Goal, Scope, TheRest, UnusualMode, Warnings } from '../deciding/plan-view';
import { SinceRead } from '../deciding/since-read';
import { moved } from '../moves';
import { MainKey, Page } from '../panel';
import { isReadOnly } from '../state';
import { Links } from './links';
import { NoteAction } from './note-action';
import { useSeenCard } from './seen-version';

/** An item that depends on unfinished work may have to wait. */
function startsBestNow({ dependencies }: ItemDetail): boolean {
  return wantsChat('implement') && dependencies.every(({ status }) => status === 'done');
}

export function Approval({ detail, approval }: { detail: ItemDetail; approval: ApprovalSheet }): JSX.Element {
  const { card, body, documents, dependencies } = detail;
  const { id } = card;
  const { seenCard, notice } = useSeenCard(card);
  const disabled = isReadOnly(card) || isUnseen(id);
  const [picked, setPicked] = useState<TddMode>();
  const choice = approval.modes.find(({ tdd }) => tdd === picked);

  async function approve(start: boolean): Promise<void> {
    if (!(await act({ type: 'approve', ...seen(seenCard), tdd: choice?.tdd }))) return;
    moved([card], 'planned');
    goOnOrClose(id);
    if (start) await startChat(id, 'implement');
  }

  async function revise(note: string): Promise<boolean> {
    const sent = await act(
      { type: 'revise', ...seen(seenCard), note },
      t('The next planner of {0} gets your note.', id),
    );
    if (sent) goOnOrClose(id);
    return sent;
  }

  const button = (start: boolean, primary: boolean): JSX.Element => (
    <Button
      primary={primary}
      disabled={disabled}
      title={primary ? SUBMIT_KEY : undefined}
      onClick={() => approve(start)}
    >
      {start ? t('Approve and start') : t('Approve')}
    </Button>
  );
  const starts = startsBestNow(detail);
  const footer = (
    <>
      {notice}
      <NoteAction
        noteKey={`${id}:revise`}
        label={t('What should change in the plan')}
        submitLabel={t('Revise')}
        submit={revise}
      >
        {(begin) => (
          <>
            <MainKey>{button(starts, true)}</MainKey>
            {button(!starts, false)}
            <Button disabled={disabled} onClick={begin}>
              {t('Revise with a note')}
            </Button>
          </>
        )}
      </NoteAction>
    </>
  );
  return (
    <Page footer={footer}>
      <SinceRead approval={approval} />
      <Warnings approval={approval} warnings={choice?.warnings} />
      <Goal id={id} body={body} approval={approval} />
      <DecisionsAndSteps approval={approval} />
      <Scope approval={approval} />
      <UnusualMode approval={approval} chosen={choice?.tdd} />
      <Links title={t('Depends on')} links={dependencies} />
      <TheRest id={id} body={body} approval={approval} testCases={documents.testCases} />
      <ModeChoice
        modes={approval.modes.map(({ tdd }) => tdd)}
        chosen={choice?.tdd ?? approval.contract.tdd}
        onChange={setPicked}
      />
      <Commands approval={approval} />
    </Page>
  );
}
