// An item that opens by itself has not been read, and a press that comes at once was meant for the one before it.
import type { BoardHeader } from '../../src/core/protocol';
import { onUpdate, state, update } from '../state';

const UNSEEN_MS = 1000;

interface Arrival {
  id: string;
  /** What became of the item before. */
  said?: string;
  undo?: BoardHeader['undo'];
  /** Until its sheet has been on screen for a moment, with no press in that time. */
  isUnseen: boolean;
  isUntouched: boolean;
}

let arrival: Arrival | undefined;
let timer: number | undefined;

export function arrive(id: string, said: Arrival['said'], undo: Arrival['undo']): void {
  clearTimeout(timer);
  timer = undefined;
  arrival = { id, said, undo, isUnseen: true, isUntouched: true };
}

export function arrivalAt(id: string): Readonly<Arrival> | undefined {
  return arrival?.id === id && state.open?.id === id ? arrival : undefined;
}

export function isUnseen(id: string): boolean {
  return arrivalAt(id)?.isUnseen ?? false;
}

function waitAnew(): void {
  if (!arrival?.isUnseen || state.open?.id !== arrival.id || !state.shown) return;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    if (arrival) arrival.isUnseen = false;
    update({});
  }, UNSEEN_MS);
}

let lastOpen: string | undefined;

onUpdate(() => {
  if (state.open?.id !== lastOpen && state.open?.id !== arrival?.id) arrival = undefined;
  lastOpen = state.open?.id;
  if (timer === undefined) waitAnew();
});

function onInput(event: Event): void {
  if (arrival) arrival.isUntouched = false;
  const isEnter = event instanceof KeyboardEvent && event.key === 'Enter';
  const isHeldDecision = isEnter && event.repeat && (event.ctrlKey || event.metaKey);
  const isPress = isEnter || (event.type === 'pointerdown' && (event.target as Element).closest('.page-foot'));
  if (isPress) waitAnew();
  if (!isHeldDecision && !(isEnter && arrival?.isUnseen)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ['keydown', 'pointerdown', 'wheel'])
  document.addEventListener(type, onInput, { capture: true, passive: type === 'wheel' });
