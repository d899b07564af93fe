/** Actions by key, as in `Mod+Shift+Enter`. Mod is Ctrl or Cmd. */
export type Bindings = Record<string, (() => unknown) | undefined>;

/** `Mod+Enter`, as the title of the button that it presses. It is the same in every language. */
export const SUBMIT_KEY = 'Ctrl/Cmd+Enter';

export function isTyping({ target }: KeyboardEvent): boolean {
  return (target as Element).matches('.text-input, input, textarea, select');
}

/** Runs the key's binding, and keeps the key from VS Code, which has its own use for many of them. */
export function handleKey(event: KeyboardEvent, bindings: Bindings): void {
  const held = [(event.ctrlKey || event.metaKey) && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift'];
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const binding = bindings[[...held.filter(Boolean), key].join('+')];
  if (!binding || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  binding();
}
