// What is edited in place. While a field is being typed in, its text is the person's and no update replaces it.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Card } from '../../src/core/card';
import { t } from '../../src/core/language';
import { PRIORITIES, priorityLabel } from '../../src/core/priorities';
import type { ItemDetail } from '../../src/core/views/item';
import { act } from '../actions';
import { handleKey } from '../bindings';
import { IconButton, Select } from '../controls';
import { Fact } from '../panel';
import { ItemButton } from '../parts';
import { isReadOnly, keepNote, state } from '../state';
import { TextInput } from '../toolkit';

interface InPlaceProps {
  card: Card;
  name: string;
  /** Of the button that starts the edit. */
  editLabel: string;
  value: string;
  placeholder?: string;
  save: (text: string) => Promise<boolean>;
  children: ComponentChildren;
}

function InPlace({ card, name, editLabel, value, placeholder, save, children }: InPlaceProps): JSX.Element {
  const key = `${card.id} ${name}`;
  const typed = state.notes[key];
  const editing = typed !== undefined;
  const element = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const saving = useRef(false);

  useLayoutEffect(() => {
    if (wantsFocus.current) element.current!.querySelector<HTMLElement>(':scope > :is(.text-input, button)')?.focus();
    wantsFocus.current = false;
  }, [editing]);

  function switchTo(text?: string): void {
    wantsFocus.current = text !== undefined || Boolean(element.current?.contains(document.activeElement));
    keepNote(key, text);
  }

  async function finish(): Promise<void> {
    const text = state.notes[key];
    if (text === undefined || saving.current) return;
    saving.current = true;
    if (text === value || (await save(text))) switchTo();
    saving.current = false;
  }

  const edit = (): unknown => isReadOnly(card) || switchTo(value);
  return (
    <div class="in-place" ref={element}>
      {editing ? (
        <TextInput
          hideLabel
          label={name}
          value={typed}
          placeholder={placeholder}
          onInput={(text) => keepNote(key, text)}
          onKeyDown={(event) => handleKey(event, { Enter: finish, Escape: () => switchTo() })}
          onFocusOut={() => document.hasFocus() && finish()}
        />
      ) : (
        <>
          <div onClick={edit}>{children}</div>
          {!isReadOnly(card) && <IconButton icon="edit" label={editLabel} onClick={edit} />}
        </>
      )}
    </div>
  );
}

function split(text: string): string[] {
  return [...new Set(text.split(/[,，]/).map((word) => word.trim()))].filter(Boolean);
}

export function TitleField({ card }: { card: Card }): JSX.Element {
  return (
    <div class="item-title">
      <InPlace
        card={card}
        name={t('Title')}
        editLabel={t('Edit title')}
        value={card.title}
        save={(title) => act({ type: 'edit', id: card.id, title })}
      >
        <h2 title={card.title}>{card.title}</h2>
      </InPlace>
    </div>
  );
}

export function Fields({ detail: { card, dependencies } }: { detail: ItemDetail }): JSX.Element {
  const { id, labels, dependsOn } = card;
  const none = <span class="quiet">{t('None')}</span>;
  return (
    <>
      <Fact name={t('Priority')}>
        <Select
          label={t('Priority')}
          none={t('None')}
          word={priorityLabel}
          value={card.priority}
          options={PRIORITIES}
          disabled={isReadOnly(card)}
          onChange={(priority) => act({ type: 'edit', id, priority: priority ?? null })}
        />
      </Fact>
      <Fact name={t('Labels')}>
        <InPlace
          card={card}
          name={t('Labels')}
          editLabel={t('Edit labels')}
          value={labels.join(', ')}
          placeholder={t('With commas between')}
          save={(text) => act({ type: 'edit', id, labels: split(text) })}
        >
          {labels.map((label) => (
            <span key={label} class="chip">
              {label}
            </span>
          ))}
          {!labels.length && none}
        </InPlace>
      </Fact>
      <Fact name={t('Depends on')}>
        <InPlace
          card={card}
          name={t('Dependencies')}
          editLabel={t('Edit dependencies')}
          value={dependsOn.join(', ')}
          placeholder={t('Ids, with commas between')}
          save={(text) => act({ type: 'edit', id, dependsOn: split(text) })}
        >
          {dependencies.map((link) => (
            <ItemButton key={link.id} {...link} />
          ))}
          {!dependencies.length && none}
        </InPlace>
      </Fact>
    </>
  );
}
