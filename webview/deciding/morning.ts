// The way through Needs you: by key, and by itself after each decision.
import { t } from '../../src/core/language';
import { roundWith, stopAfter, stopBeside } from '../../src/core/views/morning';
import type { Round, Stop } from '../../src/core/views/morning';
import { announce, closePanel, openItem, tell } from '../actions';
import { focusHeading } from '../board/focus';
import { onUpdate, state, update } from '../state';
import { arrivalAt, arrive, isUnseen } from './arrival';

let round: Round = [];

export function stops(): Stop[] {
  return state.header?.morning.stops ?? [];
}

// A round lasts for as long as some item is open.
onUpdate(() => (round = roundWith(state.open ? round : [], stops())));

/** As in "2 of 5". Nothing for an item that has not waited in this round. */
export function placeOf(id: string): string | undefined {
  const unlisted = (state.header?.morning.total ?? 0) - stops().length;
  return round.includes(id) ? t('{0} of {1}', round.indexOf(id) + 1, round.length + unlisted) : undefined;
}

function open({ id, sheet }: Stop, said = ''): void {
  openItem(id, sheet);
  announce(`${said} ${t('{0} is open: {1}.', id, placeOf(id) ?? '')}`.trim());
}

export function goBeside(step: 1 | -1): void {
  const stop = stopBeside(round, stops(), state.open?.id, step) ?? stops()[0];
  if (stop) return open(stop);
  if (!state.header?.waiting.here) return tell(t('Nothing waits for you.'));
  // What is left is no item, and is decided where it stands.
  closePanel();
  setTimeout(() => focusHeading('needs-you'));
}

/** For the Next command. A chat may have taken the focus from an item that had only just opened, which is still next. */
export function showNext(): void {
  const waiting = stops().find(({ id }) => arrivalAt(id)?.isUntouched);
  if (waiting) open(waiting);
  else goBeside(1);
}

/** After a decision on the open item, and after the toast that tells of it. Gives whether something else is open now. */
export function goOn(decided: string): boolean {
  if (!state.open || !round.includes(decided)) return false;
  if (state.open.id !== decided || isUnseen(decided)) return true;
  const next = stopAfter(round, stops(), decided);
  if (!next) return false;
  // A toast would push the next sheet's buttons from under the pointer, so its words go above that sheet.
  const { text, undo } = state.toast?.kind === 'done' ? state.toast : { text: undefined, undo: undefined };
  arrive(next.id, text, undo);
  update({ toast: undefined });
  open(next, text);
  return true;
}

export function goOnOrClose(decided: string): void {
  if (!goOn(decided) && state.open?.id === decided) closePanel();
}
