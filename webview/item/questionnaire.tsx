import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { answerFlaw } from '../../src/core/answers';
import type { Card } from '../../src/core/card';
import { grantLines } from '../../src/core/grants';
import { count } from '../../src/core/text';
import type { Draft, ItemDetail } from '../../src/core/views/item';
import { act, closePanel, seen } from '../actions';
import { Button, PlainButton, TextBox } from '../controls';
import { startMove } from '../moves';
import { Page, Part } from '../panel';
import { Ago, Callout } from '../parts';
import { isReadOnly } from '../state';
import { AskedFor } from './asked-for';
import { Markdown } from './markdown';
import { NoteAction } from './note-action';
import { QuestionField } from './question';

type OpenHold = ItemDetail['holds'][number];

/** The form's text. Once the person has typed here, the host's copy is only an echo and is not read. */
function useDraft(id: string, hold: OpenHold): [Draft, (draft: Draft) => void] {
  const [typed, setTyped] = useState<Draft>();
  const unsaved = useRef<Draft | undefined>(undefined);
  const saving = useRef(false);

  /** One save at a time, always of the latest text. */
  async function change(draft: Draft): Promise<void> {
    setTyped(draft);
    unsaved.current = draft;
    if (saving.current || isReadOnly()) return;
    saving.current = true;
    while (unsaved.current) {
      const next = unsaved.current;
      unsaved.current = undefined;
      await act({ type: 'saveDraft', id, hold: hold.id, ...next });
    }
    saving.current = false;
  }

  const draft = typed ?? hold.draft;
  const answers = hold.questions.map((_, at) => draft?.answers[at] ?? { choices: [], text: '' });
  return [{ answers, reason: draft?.reason ?? '' }, change];
}

export function Questionnaire({ card, hold }: { card: Card; hold: OpenHold }): JSX.Element {
  const [draft, setDraft] = useDraft(card.id, hold);
  const [tried, setTried] = useState(false);
  const flaws = hold.questions.map((question, at) => answerFlaw(question, draft.answers[at]));
  const asksForMore = grantLines(hold).length > 0;
  const disabled = isReadOnly(card);

  async function answer(allow: boolean): Promise<void> {
    setTried(true);
    const unanswered = flaws.findIndex(Boolean) + 1;
    if (unanswered)
      return document.querySelector<HTMLElement>(`#question-${unanswered} :is(.option, .text-input)`)?.focus();
    if (await act({ type: 'answer', ...seen(card), hold: hold.id, ...draft, allow }, `Answered. ${card.id} can go on.`))
      closePanel();
  }

  function cancel(reason: string): Promise<boolean> {
    return act({ type: 'cancelHold', ...seen(card), hold: hold.id, reason }, `Cancelled the hold on ${card.id}.`);
  }

  // The list of secrets scrolls out of view, and this stays beside the button that allows them.
  const secretsWarning = hold.secrets?.length ? (
    <Callout tone="bad" icon="key">
      Allowing lets {count(hold.secrets.length, 'secret')} be committed.
    </Callout>
  ) : undefined;
  const footer = (
    <NoteAction
      noteKey={`${hold.id} cancel`}
      label="Why the questions are void"
      submitLabel="Cancel the hold"
      submit={cancel}
    >
      {(begin) => (
        <>
          <Button primary disabled={disabled} onClick={() => answer(asksForMore)}>
            {asksForMore ? 'Allow and resume' : 'Answer and resume'}
          </Button>
          {asksForMore && (
            <Button disabled={disabled} onClick={() => answer(false)}>
              Resume without allowing
            </Button>
          )}
          <PlainButton look="link" disabled={disabled} onClick={begin}>
            Cancel the hold…
          </PlainButton>
          <PlainButton look="link" disabled={disabled} onClick={() => startMove([card], 'done', 'menu')}>
            Finish without answering…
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
        title={`Why ${hold.by} stopped`}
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
        label="Reason"
        placeholder="Later agents are told why"
        value={draft.reason}
        onInput={(reason) => setDraft({ ...draft, reason })}
      />
    </Page>
  );
}
