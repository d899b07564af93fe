import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { act } from '../actions';
import { state } from '../state';
import { renderMarkdown } from './render-markdown';

function followLink({ target }: Event): void {
  const href = (target as Element).closest<HTMLElement>('[data-href]')?.dataset.href;
  const id = (target as Element).closest<HTMLElement>('[data-entry]')?.dataset.entry ?? state.open?.id;
  if (href && id) void act({ type: 'openLink', id, href });
}

/** Text of the open item, or of an entry on a sheet that lists several. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const images = state.shown?.images ?? {};
  const html = useMemo(() => renderMarkdown(text, images), [text, images]);
  return (
    <div
      class="markdown"
      onClick={followLink}
      onKeyDown={(event) => event.key === 'Enter' && followLink(event)}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}
