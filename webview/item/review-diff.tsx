// The way from a review to its code: every file in one diff.
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { plural, t } from '../../src/core/language';
import { type DiffKind, MOST_FILES_IN_A_DIFF, type Review } from '../../src/core/views/review';
import { act } from '../actions';
import { handleKey, isTyping } from '../bindings';
import { PlainButton } from '../controls';
import { state } from '../state';

/** The later parts of a change that is too large for one diff. */
function Parts({ id, of, files }: { id: string; of: DiffKind; files: number }): JSX.Element {
  const starts = Array.from({ length: Math.ceil(files / MOST_FILES_IN_A_DIFF) }, (_, at) => at * MOST_FILES_IN_A_DIFF);
  return (
    <>
      {starts.slice(1).map((from) => (
        <PlainButton key={from} look="link" onClick={() => act({ type: 'openChanges', id, of, from })}>
          {t('Files {0} to {1}', from + 1, Math.min(files, from + MOST_FILES_IN_A_DIFF))}
        </PlainButton>
      ))}
    </>
  );
}

export function OpenChanges({
  id,
  review: { files, since, hasDiff },
}: {
  id: string;
  review: Review;
}): JSX.Element | null {
  const canOpen = hasDiff && files.length > 0;
  const usual: DiffKind = since?.length ? 'sinceReview' : 'files';
  const open = (of: DiffKind) => (): unknown => act({ type: 'openChanges', id, of });
  // The focus may be anywhere in the sheet, or on its frame.
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isInSheet = (event.target as Element).closest('.panel') && !isTyping(event);
      if (canOpen && isInSheet && !state.menu) handleKey(event, { d: open(usual), 'Shift+d': open('files') });
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [id, usual, canOpen]);
  if (!canOpen) return null;
  return (
    <>
      {since?.length === 0 && <p class="quiet">{t('No file has changed since your review.')}</p>}
      <div class="open-changes">
        <PlainButton
          look="small primary"
          title={t('Open them in one diff (D). There, C comments on a line')}
          onClick={open(usual)}
        >
          {since?.length
            ? plural(
                since.length,
                'Open {0} file changed since your review',
                'Open {0} files changed since your review',
              )
            : plural(files.length, 'Open {0} changed file', 'Open {0} changed files')}
        </PlainButton>
        {since && <Parts id={id} of="sinceReview" files={since.length} />}
        {usual !== 'files' && (
          <PlainButton look="link" title={t('Open every changed file in one diff (Shift+D)')} onClick={open('files')}>
            {t('Open the whole change')}
          </PlainButton>
        )}
        <Parts id={id} of="files" files={files.length} />
      </div>
    </>
  );
}
