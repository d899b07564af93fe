// Asking the host for something, and telling the person how it went.
import type { Card } from '../src/core/card';
import { sentences, t } from '../src/core/language';
import type { BoardHeader, Picked, Request, Screen } from '../src/core/protocol';
import type { Explained } from '../src/core/refusal';
import { sheetFor } from '../src/core/views/morning';
import { send } from './host';
import { state, update } from './state';
import type { Sheet } from './state';

export function announce(text: string): void {
  // A live region is silent when its text stays the same.
  update({ announcement: text === state.announcement ? `${text}\u00a0` : text });
}

export function refuse(text: string): void {
  update({ toast: { kind: 'refused', text } });
}

export function dismissRefusal(): void {
  if (state.toast?.kind === 'refused') update({ toast: undefined });
}

export function tell(text: string, undo?: BoardHeader['undo']): void {
  update({ toast: { kind: 'done', text, undo } });
  announce(text);
}

export function refusalText({ message, next }: Explained): string {
  return sentences(message, next);
}

/** Whether the host did it. A refusal stays on the page until it is dismissed or something else succeeds. */
export async function act(request: Request, success?: string): Promise<boolean> {
  const refusal = await send(request);
  if (refusal) refuse(refusalText(refusal));
  else if (success) tell(success);
  else dismissRefusal();
  return !refusal;
}

export function seen({ id, version }: Pick<Picked, 'id' | 'version'>): { id: string; version: string } {
  return { id, version };
}

export function putBack(card: Card): Promise<boolean> {
  return act({ type: 'requeue', ...seen(card) }, t('{0} is back in the queue.', card.id));
}

export function openItem(id: string, sheet: Sheet = 'details'): void {
  update({
    open: { id, sheet },
    screen: undefined,
    ...(state.open?.id !== id && { shown: undefined, toast: undefined }),
  });
}

/** Opens a card on whatever it waits for. */
export function openCard(card: Card): void {
  openItem(card.id, sheetFor(card));
}

export function closePanel(): void {
  update({ open: undefined, shown: undefined, screen: undefined });
}

export function openScreen(screen: Screen): void {
  update({ open: undefined, shown: undefined, screen });
}

/** Not awaited: a command may stay open for as long as the person types. */
export function command(name: Extract<Request, { type: 'command' }>['command']): void {
  void act({ type: 'command', command: name });
}
