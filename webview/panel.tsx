// The frame of whatever opens beside the board, or over it.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../src/core/language';
import { closePanel } from './actions';
import { handleKey } from './bindings';
import { IconButton } from './controls';
import { layout } from './state';

interface PanelProps {
  label: string;
  heading: ComponentChildren;
  children: ComponentChildren;
}

/** Holds the button that Ctrl/Cmd+Enter presses. */
export function MainKey({ children }: { children: ComponentChildren }): JSX.Element {
  return <span class="main-key">{children}</span>;
}

function onPanelKey(event: KeyboardEvent): void {
  const [panel, target] = [event.currentTarget as Element, event.target as Element];
  // In a field that is edited in place, the key means that field and never a decision.
  const main = target.closest('.in-place') ? null : panel.querySelector<HTMLElement>('.main-key > *');
  const page = panel.querySelector('.page');
  const turn = (pages: number) => () => page?.scrollBy(0, pages * page.clientHeight * 0.9);
  handleKey(event, {
    ...(main && { 'Mod+Enter': () => main.click() }),
    // The panel has the focus as it opens, and it is not what scrolls.
    ...(target === panel && { PageDown: turn(1), PageUp: turn(-1), ' ': turn(1), 'Shift+ ': turn(-1) }),
  });
}

export function Panel({ label, heading, children }: PanelProps): JSX.Element {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A page that is restored in the background must not take the focus from the editor.
    if (document.hasFocus()) element.current!.focus();
  }, []);
  return (
    <section class="panel" ref={element} tabIndex={-1} aria-label={label} onKeyDown={onPanelKey}>
      <div class="panel-head line">
        {layout === 'sidebar' && (
          <IconButton icon="arrow-left" label={t('Back to the board')} title={t('Back (Esc)')} onClick={closePanel} />
        )}
        {heading}
        {layout === 'tab' && (
          <IconButton icon="close" label={t('Back to the board')} title={t('Close (Esc)')} onClick={closePanel} />
        )}
      </div>
      {children}
    </section>
  );
}

/** A panel's scrolling content, above the buttons that always stay in view. */
export function Page({ footer, children }: { footer?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <div class="page" tabIndex={0} role="group" aria-label={t('Contents')}>
        {children}
      </div>
      {footer && <div class="page-foot">{footer}</div>}
    </>
  );
}

export function Part({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="part">
      <div class="line">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}

interface FoldProps {
  title: ComponentChildren;
  /** How it starts. */
  open?: boolean;
  children: ComponentChildren;
}

export function Fold({ title, open, children }: FoldProps): JSX.Element {
  return (
    <details class="fold" open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}
