// The description and the acceptance list, on the form and on the card.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { t } from '../../src/core/language';
import { pastedIn, withoutImage } from '../../src/core/pasted-images';
import type { ItemText } from '../../src/core/writing';
import { announce } from '../actions';
import { PlainButton } from '../controls';
import { insertLine, TextInput } from '../toolkit';
import type { Draft } from './draft';
import { pasteImage, Thumbnail } from './images';

interface TextEditorProps {
  draft: Draft;
  text: ItemText;
  onChange: (change: Partial<ItemText>) => void;
}

const DESCRIPTION = 'description';

function descriptionBox(): HTMLElement | null {
  return document.getElementById(DESCRIPTION);
}

export function focusDescription(): void {
  descriptionBox()?.focus();
}

async function addImages(files: File[]): Promise<void> {
  const box = descriptionBox();
  for (const file of files) {
    const name = await pasteImage(file);
    if (!name || !box) return;
    // English: it is stored in the item.
    insertLine(box, `![image](${name})`);
    announce(t('The image is added to the description.'));
  }
}

/** A spreadsheet or a word processor puts a picture of its text beside the text, which is what was meant. */
export function onPasteInto(draft: Draft): (event: ClipboardEvent) => void {
  return (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    if (!files.length || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    draft.waitFor(addImages([...files]));
  };
}

export function TextEditor({ draft, text: { description, acceptance }, onChange }: TextEditorProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const images = pastedIn(description);

  function picked({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    draft.waitFor(addImages([...(currentTarget.files ?? [])]));
    currentTarget.value = '';
  }

  function remove(name: string): void {
    onChange({ description: withoutImage(description, name) });
    focusDescription();
  }

  return (
    <>
      <div class="field description">
        <TextInput
          multiline
          id={DESCRIPTION}
          label={t('Description')}
          value={description}
          onInput={(typed) => onChange({ description: typed })}
        />
        <p class="hint">
          <span>{t('Markdown. A pasted image is committed with the item.')}</span>
          <PlainButton look="link" onClick={() => picker.current?.click()}>
            {t('Add an image…')}
          </PlainButton>
        </p>
        <input ref={picker} hidden multiple type="file" accept=".png,.jpg,.jpeg,.gif,.webp" onChange={picked} />
        {images.length > 0 && (
          <ul class="thumbnails" aria-label={t('Images')}>
            {images.map((name, at) => (
              <Thumbnail key={name} name={name} number={at + 1} remove={() => remove(name)} />
            ))}
          </ul>
        )}
      </div>
      {acceptance === undefined ? (
        <p class="hint">{t('The acceptance list of this item is part of its description. Edit it there.')}</p>
      ) : (
        <div class="field">
          <TextInput
            multiline
            label={t('Acceptance list')}
            value={acceptance}
            placeholder={t('What must be true when it is done?')}
            onInput={(typed) => onChange({ acceptance: typed })}
          />
          <p class="hint">{t('One criterion a line. The review shows the tests of each.')}</p>
        </div>
      )}
    </>
  );
}
