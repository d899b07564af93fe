import { Fragment } from 'preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { handleKey } from '../bindings';
import { update } from '../state';
import type { MenuEntry, OpenMenu } from '../state';

export function openMenu(label: string, at: Element | MouseEvent, groups: MenuEntry[][]): void {
  const { left, bottom } = at instanceof Element ? at.getBoundingClientRect() : { left: at.x, bottom: at.y };
  update({ menu: { label, x: left, y: bottom, groups: groups.filter((group) => group.length) } });
}

export function Menu({ label, x, y, groups }: OpenMenu): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement as HTMLElement);
  const entries = (): HTMLElement[] => [...element.current!.querySelectorAll('button')];

  useLayoutEffect(() => {
    const { style, offsetWidth, offsetHeight } = element.current!;
    style.left = `${Math.max(0, Math.min(x, innerWidth - offsetWidth - 4))}px`;
    style.top = `${Math.max(0, Math.min(y, innerHeight - offsetHeight - 4))}px`;
    entries()[0]?.focus();
  }, [x, y]);

  function close(): void {
    opener.current.focus({ preventScroll: true });
    update({ menu: undefined });
  }

  function step(by: number): void {
    const all = entries();
    all.at((all.indexOf(document.activeElement as HTMLElement) + by) % all.length)?.focus();
  }

  const keys = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    Home: () => entries()[0]?.focus(),
    End: () => entries().at(-1)?.focus(),
    Escape: close,
    Tab: close,
  };
  return (
    <div
      class="menu"
      role="menu"
      ref={element}
      tabIndex={-1}
      aria-label={label}
      onKeyDown={(event) => handleKey(event, keys)}
      onContextMenu={(event) => event.preventDefault()}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget as Node | null)) update({ menu: undefined });
      }}
    >
      {groups.map((group, at) => (
        <Fragment key={at}>
          {at > 0 && <hr />}
          {group.map((entry) => (
            <button
              key={entry.label}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onPointerMove={(event) => event.currentTarget.focus()}
              onClick={() => {
                close();
                entry.run();
              }}
            >
              {entry.label}
              {entry.keys && <span aria-hidden>{entry.keys}</span>}
            </button>
          ))}
        </Fragment>
      ))}
    </div>
  );
}
