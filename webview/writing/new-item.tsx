// The form for a new item, on which the person can also accept or approve it.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import type { TddMode } from '../../src/core/log/events';
import type { Request, Screen } from '../../src/core/protocol';
import { paragraphs } from '../../src/core/text';
import { template, withoutUnfilled } from '../../src/core/writing';
import type { Terms, Writing } from '../../src/core/writing';
import { closePanel, refusalText, refuse, tell } from '../actions';
import { handleKey, SUBMIT_KEY } from '../bindings';
import { showCard } from '../board/reveal';
import { startChat, wantsChat } from '../chat';
import { Button, IconButton } from '../controls';
import { ask } from '../host';
import { MainKey, Page, Panel } from '../panel';
import { TypeIcon } from '../parts';
import { isReadOnly, state, update } from '../state';
import { Checkbox, focusAtEnd, TextInput } from '../toolkit';
import { useDraft } from './use-draft';
import { TermsSheet } from './terms';
import { onPasteInto, TextEditor } from './text-editor';

type Form = Extract<Screen, { kind: 'new-item' }>;
type Decision = Extract<Request, { type: 'file' }>['decision'];

const TITLE = 'new-title';

function headingsFor(type: Form['type']): string[] {
  return type === 'bug' ? [t('Steps to reproduce'), t('What should happen'), t('What happens instead')] : [];
}

function focusTitle(): void {
  focusAtEnd(document.getElementById(TITLE));
}

/** A command's page may get the focus only after the form is drawn. One that is restored must not take it. */
function focusTitleWhenShown(): (() => void) | undefined {
  if (document.hasFocus()) return void focusTitle();
  const focus = (): unknown => document.activeElement?.matches('body, .panel') && focusTitle();
  window.addEventListener('focus', focus, { once: true });
  return () => window.removeEventListener('focus', focus);
}

function filedText(id: string, decision: Decision): string {
  if (!decision) return t('{0} is submitted.', id);
  return decision === 'accept' ? t('{0} is filed and accepted.', id) : t('{0} is filed and approved.', id);
}

export function NewItemPanel({ type, found }: Form): JSX.Element {
  const draft = useDraft(type);
  const [unplanned, setUnplanned] = useState(false);
  const [terms, setTerms] = useState<Terms>();
  const [picked, setPicked] = useState<TddMode>();
  const headings = headingsFor(type);
  const blank = { title: '', description: template(headings), acceptance: '' };
  const change = (typed: Partial<Writing>): void => draft.set({ ...blank, ...draft.writing, ...typed });
  const { title, ...text } = { ...blank, ...draft.writing };

  useLayoutEffect(() => (draft.loaded ? focusTitleWhenShown() : undefined), [draft.loaded, state.screen]);
  useEffect(() => {
    if (!draft.loaded || !found) return;
    const description = paragraphs(found.description, text.description.replace(found.description, '').trimStart());
    change({ title: title || found.title || '', description });
    draft.flush();
    update({ screen: { kind: 'new-item', type } });
  }, [draft.loaded, found]);

  async function loadTerms(): Promise<void> {
    const { error, result } = await ask<Terms>({ type: 'terms', itemType: type });
    if (error) refuse(refusalText(error));
    setTerms(result);
  }

  function toggle(checked: boolean): void {
    setUnplanned(checked);
    setTerms(undefined);
    if (checked) void loadTerms();
  }

  function file(decision?: Decision, chat?: 'plan' | 'implement'): Promise<void> {
    return draft.save(async (writing) => {
      const { title: typed, description, acceptance } = { ...blank, ...writing };
      const filled = { description: withoutUnfilled(description, headings), acceptance };
      const request = { type: 'file', itemType: type, title: typed, text: filled, decision } as const;
      const { error, result: id } = await ask<string>(request);
      if (!id) {
        if (error) refuse(refusalText(error));
        if (!typed.trim()) focusTitle();
        if (unplanned) await loadTerms();
        return false;
      }
      if (state.screen?.kind === 'new-item') closePanel();
      showCard(id);
      tell(filedText(id, decision), decision && state.header?.undo);
      if (chat) void startChat(id, chat);
      return true;
    });
  }

  const tdd = terms && (terms.modes.find((mode) => mode === picked) ?? terms.contract.tdd);
  const decision = unplanned ? terms && tdd && { terms: terms.version, tdd } : 'accept';
  const disabled = isReadOnly() || !draft.loaded;
  const submit = (): unknown => disabled || file();
  const run = unplanned ? 'implement' : 'plan';
  const labels = unplanned ? [t('Approve and start'), t('Approve')] : [t('Accept and plan'), t('Accept')];
  const button = (start: boolean, primary: boolean): JSX.Element => (
    <Button
      primary={primary}
      disabled={disabled || !decision}
      title={primary ? SUBMIT_KEY : undefined}
      onClick={() => file(decision, start ? run : undefined)}
    >
      {labels[start ? 0 : 1]}
    </Button>
  );
  const footer = (
    <div class="buttons">
      <MainKey>{button(wantsChat(run), true)}</MainKey>
      {button(!wantsChat(run), false)}
      <Button disabled={disabled} title={t('Decide later (Enter in the title)')} onClick={submit}>
        {t('Submit')}
      </Button>
    </div>
  );
  const name = type === 'bug' ? t('New Bug') : t('New Requirement');
  const heading = (
    <>
      <TypeIcon type={type} />
      <h2 class="clip">{name}</h2>
      <IconButton
        icon={draft.discarded ? 'discard' : 'trash'}
        label={draft.discarded ? t('Restore the draft') : t('Discard the draft')}
        disabled={!draft.discarded && !draft.writing}
        onClick={() => (draft.discarded ? draft.set(draft.discarded) : draft.discard())}
      />
    </>
  );
  return (
    <Panel label={name} heading={heading}>
      <div class="writing" onPaste={onPasteInto(draft)}>
        <Page footer={footer}>
          {draft.loaded && (
            <>
              <TextInput
                id={TITLE}
                label={t('Title')}
                value={title}
                placeholder={type === 'bug' ? t('What goes wrong?') : t('What is wanted?')}
                onInput={(typed) => change({ title: typed })}
                onKeyDown={(event) => handleKey(event, { Enter: submit })}
              />
              <TextEditor draft={draft} text={text} onChange={change} />
              <div class="stack">
                <Checkbox checked={unplanned} onChange={toggle}>
                  {t('It needs no plan')}
                </Checkbox>
                {unplanned && terms && tdd && <TermsSheet terms={terms} tdd={tdd} onChange={setPicked} />}
              </div>
            </>
          )}
        </Page>
      </div>
    </Panel>
  );
}
