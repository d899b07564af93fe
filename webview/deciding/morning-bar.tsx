import type { JSX } from 'preact';
import { t } from '../../src/core/language';
import { openScreen } from '../actions';
import { Icon, IconButton, PlainButton } from '../controls';
import { undo } from '../moves';
import { isReadOnly, state } from '../state';
import type { Sheet } from '../state';
import { arrivalAt } from './arrival';
import { goBeside, placeOf, stops } from './morning';

/** Where others wait on the same sheet as this one. */
function TogetherButton({ sheet }: { sheet: Sheet }): JSX.Element | null {
  const ids = stops().flatMap((stop) => (stop.sheet === sheet ? stop.id : []));
  if (ids.length < 2 || isReadOnly() || (sheet !== 'review' && sheet !== 'approval')) return null;
  const kind = sheet === 'review' ? 'confirm-together' : 'approve-together';
  return (
    <PlainButton look="link" onClick={() => openScreen({ kind, ids })}>
      {sheet === 'review' ? t('Confirm together…') : t('Approve together…')}
    </PlainButton>
  );
}

/** Above an item that waits: what became of the last one, and the way to the others. */
export function MorningBar({ id, sheet }: { id: string; sheet: Sheet }): JSX.Element | null {
  const place = placeOf(id);
  const arrival = arrivalAt(id);
  const hasOthers = stops().some((stop) => stop.id !== id);
  if (!place || (!hasOthers && !arrival)) return null;
  const canUndo = arrival?.undo && arrival.undo.step === state.header?.undo?.step;
  const isUndone = arrival?.undo && !canUndo && stops().some((stop) => stop.id === arrival.undo?.item);
  return (
    <div class="morning" role="group" aria-label={t('Your way through what needs you')}>
      {arrival?.said && !isUndone && (
        <div class="line">
          <Icon name="check" tone="good" />
          <span class="grow">{arrival.said}</span>
          {canUndo && <PlainButton onClick={() => undo(arrival.undo)}>{t('Undo')}</PlainButton>}
        </div>
      )}
      <div class="line">
        <Icon name="bell-dot" tone="warn" />
        <strong class="place">{place}</strong>
        <span class="grow">
          <TogetherButton sheet={sheet} />
        </span>
        <IconButton icon="arrow-up" label={t('Previous (P)')} disabled={!hasOthers} onClick={() => goBeside(-1)} />
        <IconButton icon="arrow-down" label={t('Next (N)')} disabled={!hasOthers} onClick={() => goBeside(1)} />
      </div>
    </div>
  );
}
