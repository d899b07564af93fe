import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../src/core/language';
import { LIMITS } from '../../src/core/limits';
import { WRITING } from '../../src/core/wording/writing';
import { dismissRefusal, refusalText, refuse } from '../actions';
import { IconButton } from '../controls';
import { ask } from '../host';
import { state } from '../state';

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Hands an image to the host, and gives the name to link to. One that is too large is not even sent. */
export async function pasteImage(file: File): Promise<string | undefined> {
  if (file.size > LIMITS.imageBytes)
    return void refuse(refusalText(WRITING.imageTooLarge({ limit: LIMITS.imageBytes })));
  const base64 = await base64Of(file).catch(() => '');
  const { error, result } = await ask<string>({ type: 'pasteImage', base64 });
  if (error) refuse(refusalText(error));
  else dismissRefusal();
  return result;
}

interface ThumbnailProps {
  name: string;
  number: number;
  remove: () => void;
}

export function Thumbnail({ name, number, remove }: ThumbnailProps): JSX.Element {
  const saved = state.shown?.images[name];
  const [pasted, setPasted] = useState<string>();
  useEffect(() => {
    if (saved) return;
    void ask<string>({ type: 'pastedImage', name }).then(
      ({ result }) => result && setPasted(`data:image/${name.split('.')[1]};base64,${result}`),
    );
  }, [name, saved]);
  const address = saved ?? pasted;
  return (
    <li class="thumbnail" title={name}>
      {address ? <img src={address} alt={t('Image {0}', number)} /> : <span class="quiet">{name}</span>}
      <IconButton icon="close" label={t('Remove image {0}', number)} onClick={remove} />
    </li>
  );
}
