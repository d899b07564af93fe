import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import type { Problem } from '../../src/core/problems';
import type { Request } from '../../src/core/protocol';
import { act } from '../actions';
import { IconButton } from '../controls';
import { Part } from '../panel';
import { Markdown } from './markdown';

type FileName = Extract<Request, { type: 'openFile' }>['file'];

export function openProblem(id: string, { file, line }: Problem): Promise<boolean> {
  // A problem of the folder itself names no file.
  return act({ type: 'openFile', id, file: /^[\w-]+\.(md|jsonl)$/.test(file) ? (file as FileName) : 'item.md', line });
}

export function OpenFileButton({ id, file }: { id: string; file: FileName }): JSX.Element {
  return (
    <IconButton icon="go-to-file" label={t('Open {0}', file)} onClick={() => act({ type: 'openFile', id, file })} />
  );
}

interface DocumentProps {
  id: string;
  file: FileName;
  title: string;
  text: string | undefined;
}

export function Document({ id, file, title, text }: DocumentProps): JSX.Element | null {
  if (text === undefined) return null;
  return (
    <Part title={title} aside={<OpenFileButton id={id} file={file} />}>
      {text.trim() ? <Markdown text={text} /> : <p class="quiet">{t('Nothing is written yet.')}</p>}
    </Part>
  );
}
