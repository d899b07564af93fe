import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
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
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // It does not go from under the pointer or the focus, which may be on their way to Undo.
    const fade = (): unknown => element.current!.matches(':hover, :focus-within') || dismiss();
    const timer = fades ? setInterval(fade, 10_000) : undefined;
    return () => clearInterval(timer);
  }, [toast, fades]);
  return (
    <div class="toasts" ref={element}>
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
