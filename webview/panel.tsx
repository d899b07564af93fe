// The frame of whatever opens beside the board, or over it.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closePanel } from './actions';
import { IconButton } from './controls';
import { layout } from './state';

interface PanelProps {
  label: string;
  heading: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ label, heading, children }: PanelProps): JSX.Element {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A page that is restored in the background must not take the focus from the editor.
    if (document.hasFocus()) element.current!.focus();
  }, []);
  return (
    <section class="panel" ref={element} tabIndex={-1} aria-label={label}>
      <div class="panel-head line">
        {layout === 'sidebar' && (
          <IconButton icon="arrow-left" label="Back to the board" title="Back (Esc)" onClick={closePanel} />
        )}
        {heading}
        {layout === 'tab' && (
          <IconButton icon="close" label="Back to the board" title="Close (Esc)" onClick={closePanel} />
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
      <div class="page" tabIndex={0} role="group" aria-label="Contents">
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

export function Fold({ title, children }: { title: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <details class="fold">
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
