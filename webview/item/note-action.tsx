// A sheet's second way out: it unfolds into a note in the place of the sheet's buttons.
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../src/core/language';
import { refuse } from '../actions';
import { handleKey, SUBMIT_KEY } from '../bindings';
import { Button, TextBox } from '../controls';
import { keepNote, state } from '../state';

interface NoteActionProps {
  noteKey: string;
  label: string;
  submitLabel: string;
  submit: (note: string) => Promise<boolean>;
  /** Shown above the note. */
  warning?: ComponentChildren;
  /** The sheet's buttons. `begin` unfolds the note. */
  children: (begin: () => void) => ComponentChildren;
}

/** Gives the ref for what holds the note's box, which takes the focus as the note unfolds. */
export function useFocusOnUnfold(note: string | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus()) element.current?.querySelector<HTMLElement>('.text-input')?.focus();
  }, [note === undefined]);
  return element;
}

export function NoteAction({ noteKey, label, submitLabel, submit, warning, children }: NoteActionProps): JSX.Element {
  const note = state.notes[noteKey];
  const element = useFocusOnUnfold(note);
  if (note === undefined) return <div class="buttons">{children(() => keepNote(noteKey, ''))}</div>;

  async function send(): Promise<void> {
    if (!note?.trim()) refuse(t('Write something under “{0}” first.', label));
    else if (await submit(note)) keepNote(noteKey);
  }

  // Escape on a written note falls through and closes the panel, which keeps the note.
  const keys = note ? {} : { Escape: () => keepNote(noteKey) };
  return (
    <div class="stack" ref={element} onKeyDown={(event) => handleKey(event, keys)}>
      {warning}
      <TextBox label={label} value={note} onInput={(text) => keepNote(noteKey, text)} onSubmit={send} />
      <div class="buttons">
        <Button primary title={SUBMIT_KEY} onClick={send}>
          {submitLabel}
        </Button>
        <Button onClick={() => keepNote(noteKey)}>{t('Discard the note')}</Button>
      </div>
    </div>
  );
}
