import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { answerFlaw } from '../../src/core/answers';
import type { Card } from '../../src/core/card';
import { grantLines } from '../../src/core/grants';
import { plural, t } from '../../src/core/language';
import type { Draft, ItemDetail } from '../../src/core/views/item';
import { act, seen } from '../actions';
import { SUBMIT_KEY } from '../bindings';
import { Button, PlainButton, TextBox } from '../controls';
import { isUnseen } from '../deciding/arrival';
import { goOnOrClose } from '../deciding/morning';
import { startMove } from '../moves';
import { MainKey, Page, Part } from '../panel';
import { Ago, Callout } from '../parts';
import { isReadOnly } from '../state';
import { AskedFor } from './asked-for';
import { Markdown } from './markdown';
import { NoteAction } from './note-action';
import { QuestionField } from './question';

type OpenHold = ItemDetail['holds'][number];

/** The form's text. The palette writes the same draft, so the host's copy counts, except while a save is on its way. */
function useAnswers(id: string, hold: OpenHold): [Draft, (draft: Draft) => void] {
  const [typed, setTyped] = useState<Draft>();
  const unsaved = useRef<Draft | undefined>(undefined);
  const saving = useRef(false);

  /** One save at a time, always of the latest text. */
  async function change(draft: Draft): Promise<void> {
    setTyped(draft);
    unsaved.current = draft;
    if (saving.current || isReadOnly()) return;
    saving.current = true;
    let isSaved = false;
    while (unsaved.current) {
      const next = unsaved.current;
      unsaved.current = undefined;
      isSaved = await act({ type: 'saveDraft', id, hold: hold.id, ...next });
    }
    saving.current = false;
    if (isSaved) setTyped(undefined);
  }

  const draft = typed ?? hold.draft;
  const answers = hold.questions.map((_, at) => draft?.answers[at] ?? { choices: [], text: '' });
  return [{ answers, reason: draft?.reason ?? '' }, change];
}

export function Questionnaire({ card, hold }: { card: Card; hold: OpenHold }): JSX.Element {
  const [draft, setDraft] = useAnswers(card.id, hold);
  const [tried, setTried] = useState(false);
  const flaws = hold.questions.map((question, at) => answerFlaw(question, draft.answers[at]));
  const asksForMore = grantLines(hold).length > 0;
  const disabled = isReadOnly(card) || isUnseen(card.id);

  async function answer(allow: boolean): Promise<void> {
    setTried(true);
    const unanswered = flaws.findIndex(Boolean) + 1;
    if (unanswered)
      return document.querySelector<HTMLElement>(`#question-${unanswered} :is(.option, .text-input)`)?.focus();
    if (
      await act(
        { type: 'answer', ...seen(card), hold: hold.id, ...draft, allow },
        t('Answered. {0} can go on.', card.id),
      )
    )
      goOnOrClose(card.id);
  }

  function cancel(reason: string): Promise<boolean> {
    return act({ type: 'cancelHold', ...seen(card), hold: hold.id, reason }, t('Cancelled the hold on {0}.', card.id));
  }

  // The list of secrets scrolls out of view, and this stays beside the button that allows them.
  const secretsWarning = hold.secrets?.length ? (
    <Callout tone="bad" icon="key">
      {plural(hold.secrets.length, 'Allowing lets {0} secret be committed.', 'Allowing lets {0} secrets be committed.')}
    </Callout>
  ) : undefined;
  const footer = (
    <NoteAction
      noteKey={`${hold.id}:cancel`}
      label={t('Why the questions are void')}
      submitLabel={t('Cancel the hold')}
      submit={cancel}
    >
      {(begin) => (
        <>
          {asksForMore ? (
            // More than was approved is never granted by a habitual key.
            <>
              <Button primary disabled={disabled} onClick={() => answer(true)}>
                {t('Allow and resume')}
              </Button>
              <Button disabled={disabled} onClick={() => answer(false)}>
                {t('Resume without allowing')}
              </Button>
            </>
          ) : (
            <MainKey>
              <Button primary title={SUBMIT_KEY} disabled={disabled} onClick={() => answer(false)}>
                {t('Answer and resume')}
              </Button>
            </MainKey>
          )}
          <PlainButton look="link" disabled={disabled} onClick={begin}>
            {t('Cancel the hold…')}
          </PlainButton>
          <PlainButton look="link" disabled={disabled} onClick={() => startMove([card], 'done', 'menu')}>
            {t('Finish without answering…')}
          </PlainButton>
        </>
      )}
    </NoteAction>
  );
  return (
    <Page
      footer={
        <>
          {secretsWarning}
          {footer}
        </>
      }
    >
      <AskedFor {...hold} />
      <Part
        title={t('Why {0} stopped', hold.by)}
        aside={
          <span class="quiet">
            <Ago at={hold.at} />
          </span>
        }
      >
        <Markdown text={hold.reason} />
      </Part>
      {hold.questions.map((question, at) => (
        <QuestionField
          key={at}
          question={question}
          number={at + 1}
          answer={draft.answers[at]!}
          flaw={tried ? flaws[at] : undefined}
          onChange={(changed) => setDraft({ ...draft, answers: draft.answers.with(at, changed) })}
        />
      ))}
      <TextBox
        label={t('Reason')}
        placeholder={t('Later agents are told why')}
        value={draft.reason}
        onInput={(reason) => setDraft({ ...draft, reason })}
      />
    </Page>
  );
}
