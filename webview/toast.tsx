import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../src/core/language';
import { Icon, IconButton, PlainButton } from './controls';
import { undo } from './moves';
import { state, update } from './state';

function dismiss(): void {
  update({ toast: undefined });
}

export function Toast(): JSX.Element {
  const { toast, drag } = state;
  const refused = toast?.kind === 'refused';
  // It stays during a drag, since its going would shift the lanes.
  const fades = Boolean(toast) && !refused && !drag;
  useEffect(() => {
    const timer = fades ? setTimeout(dismiss, 10_000) : undefined;
    return () => clearTimeout(timer);
  }, [toast, fades]);
  return (
    <div class="toasts">
      {toast && (
        <div key={toast.text} class="toast" data-kind={toast.kind}>
          <Icon name={refused ? 'error' : 'check'} tone={refused ? 'bad' : 'good'} />
          <span role={refused ? 'alert' : undefined}>{toast.text}</span>
          {toast.undo && <PlainButton onClick={() => undo(toast.undo)}>{t('Undo')}</PlainButton>}
          <IconButton icon="close" label={t('Dismiss')} onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
