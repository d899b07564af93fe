// An item's description and acceptance list on its card, to read or to edit. A draft opens the editor by itself.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { textOf } from '../../src/core/documents/item-text';
import { t } from '../../src/core/language';
import type { ItemDetail } from '../../src/core/views/item';
import { clashes, rebased, sameText } from '../../src/core/writing';
import type { ItemText } from '../../src/core/writing';
import { act, announce } from '../actions';
import { handleKey, SUBMIT_KEY } from '../bindings';
import { Button, IconButton, PlainButton } from '../controls';
import { Markdown } from '../item/markdown';
import { OpenFileButton } from '../item/documents';
import { Part } from '../panel';
import { Callout, Output } from '../parts';
import { isReadOnly } from '../state';
import { useDraft } from './use-draft';
import { focusDescription, onPasteInto, TextEditor } from './text-editor';

interface ClashProps {
  parts: (keyof ItemText)[];
  now: ItemText;
  keep: (whose: 'mine' | 'theirs') => void;
}

function Clash({ parts, now, keep }: ClashProps): JSX.Element {
  const actions = (
    <>
      <PlainButton onClick={() => keep('mine')}>{t('Keep mine')}</PlainButton>
      <PlainButton onClick={() => keep('theirs')}>{t('Take this one')}</PlainButton>
    </>
  );
  return (
    <Callout tone="warn" actions={actions}>
      {parts.map((part) => {
        const said =
          part === 'description'
            ? t('The description changed while you were editing it. It now reads:')
            : t('The acceptance list changed while you were editing it. It now reads:');
        return (
          <div key={part} class="stack">
            <strong>{said}</strong>
            <Output label={said} text={now[part] ?? now.description} />
          </div>
        );
      })}
    </Callout>
  );
}

export function Description({ detail: { card, body } }: { detail: ItemDetail }): JSX.Element {
  const { id } = card;
  const draft = useDraft(id);
  const [opened, setOpened] = useState(false);
  const [saving, setSaving] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const now = useMemo(() => textOf(body), [body]);
  const editing = opened || Boolean(draft.writing);
  const { base = now, description, acceptance } = draft.writing ?? { ...now, base: now };
  const mine = { description, acceptance };
  // The host shows the saved text before it answers, which is no clash.
  const clashing = saving ? [] : clashes(base, mine, now);

  useLayoutEffect(() => {
    if (wantsFocus.current && editing) {
      focusDescription();
      element.current!.scrollIntoView({ block: 'nearest' });
    } else if (wantsFocus.current) element.current!.querySelector('button')?.focus();
    wantsFocus.current = false;
  }, [editing]);

  function switchTo(open: boolean): void {
    wantsFocus.current = true;
    setOpened(open);
  }

  function change(typed: Partial<ItemText>): void {
    const text = { ...mine, ...typed };
    setOpened(true);
    draft.set(sameText(text, base) ? undefined : { ...text, base });
  }

  function keep(whose: 'mine' | 'theirs'): void {
    // Where the list has moved into the description or out of it, the two parts make sense only together.
    const together = (mine.acceptance === undefined) !== (now.acceptance === undefined);
    const [ours, theirs] = together ? [mine, now] : [rebased(base, mine, now), rebased(base, now, mine)];
    draft.set({ ...(whose === 'mine' ? ours : theirs), base: now });
    focusDescription();
  }

  function save(): Promise<void> {
    return draft.save(async (writing) => {
      setSaving(true);
      const text = writing && { description: writing.description, acceptance: writing.acceptance };
      const saved = !text || (await act({ type: 'editText', id, base: writing.base ?? now, mine: text }));
      setSaving(false);
      if (saved) switchTo(false);
      if (saved && text) announce(t('{0} is saved.', id));
      return saved;
    });
  }

  function cancel(): void {
    draft.discard();
    switchTo(false);
  }

  function restore(): void {
    draft.set(draft.discarded);
    switchTo(true);
  }

  if (!editing) {
    const aside = (
      <>
        {!isReadOnly(card) && (
          <IconButton
            icon="edit"
            label={t('Edit the description and the acceptance list')}
            onClick={() => switchTo(true)}
          />
        )}
        {draft.discarded && <IconButton icon="discard" label={t('Restore the draft')} onClick={restore} />}
        <OpenFileButton id={id} file="item.md" />
      </>
    );
    return (
      <div ref={element}>
        <Part title={t('Description')} aside={aside}>
          {body.trim() ? <Markdown text={body} /> : <p class="quiet">{t('Nothing is written yet.')}</p>}
        </Part>
      </div>
    );
  }
  return (
    <div
      ref={element}
      class="editing"
      onKeyDown={(event) => handleKey(event, { 'Mod+Enter': save, 'Mod+s': save })}
      onPaste={onPasteInto(draft)}
    >
      <TextEditor draft={draft} text={mine} onChange={change} />
      {card.status === 'planned' && (
        <Callout tone="warn">{t('You have approved this text. After a change, it needs your approval again.')}</Callout>
      )}
      {card.status === 'in-progress' && (
        <Callout tone="warn">
          {t('The work began from this text. A worker that is running is not told of a change.')}
        </Callout>
      )}
      <div role="alert">{clashing.length > 0 && <Clash parts={clashing} now={now} keep={keep} />}</div>
      <div class="buttons">
        <Button primary disabled={isReadOnly(card) || clashing.length > 0} title={SUBMIT_KEY} onClick={save}>
          {t('Save')}
        </Button>
        <Button onClick={cancel}>{draft.writing ? t('Discard changes') : t('Cancel')}</Button>
      </div>
    </div>
  );
}
