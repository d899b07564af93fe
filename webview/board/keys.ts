import { LANES } from '../../src/core/lanes';
import type { Lane } from '../../src/core/protocol';
import { closePanel, openCard } from '../actions';
import { handleKey } from '../bindings';
import type { Bindings } from '../bindings';
import { rank, startMove, stepTarget, undo, withSelection } from '../moves';
import { state, update } from '../state';
import type { Cursor } from '../state';
import { openCardMenu } from './card-menu';
import { focusHeading, focusRow } from './focus';
import { select, selectRange, toggleSelected } from './selection';

function rowsIn(lane: Lane): number {
  return state.collapsed.includes(lane) ? 0 : state.lanes![lane].total;
}

function neighbour(lane: Lane, step: 1 | -1): Lane | undefined {
  return LANES[LANES.indexOf(lane) + step];
}

/** Up and down run through headings and rows as through one list. Row -1 is the heading. */
function goTo(lane: Lane, index: number): void {
  if (index >= 0 && index < rowsIn(lane)) return focusRow(lane, index);
  if (index === -1) return focusHeading(lane);
  const next = neighbour(lane, index < 0 ? -1 : 1);
  if (next) goTo(next, index < 0 ? rowsIn(next) - 1 : -1);
}

function goAcross(lane: Lane, step: 1 | -1): void {
  const next = neighbour(lane, step);
  if (next && rowsIn(next)) focusRow(next, 0);
  else if (next) goAcross(next, step);
}

function navigation(lane: Lane, index: number): Bindings {
  const last = rowsIn(lane) - 1;
  return {
    ArrowDown: () => goTo(lane, index + 1),
    ArrowUp: () => goTo(lane, index - 1),
    ArrowRight: () => goAcross(lane, 1),
    ArrowLeft: () => goAcross(lane, -1),
    PageDown: () => goTo(lane, Math.min(last, index + 10)),
    PageUp: () => goTo(lane, Math.min(last, Math.max(0, index - 10))),
    Home: () => goTo(lane, Math.min(last, 0)),
    End: () => goTo(lane, last),
  };
}

export function onHeadingKey(event: KeyboardEvent, lane: Lane): void {
  handleKey(event, navigation(lane, -1));
}

export function onRowKey(event: KeyboardEvent, row: Cursor): void {
  if (event.target !== event.currentTarget) return;
  const { lane, index, card } = row;
  const step = (direction: 1 | -1): unknown => {
    const to = stepTarget(card.status, direction);
    return to && startMove(withSelection(card), to, 'drag');
  };
  const drop = (): unknown => startMove(withSelection(card), 'dropped', 'menu');
  const extend = (to: number): void => {
    if (to < 0 || to >= rowsIn(lane)) return;
    selectRange(row, to);
    focusRow(lane, to);
  };
  const menu = (): void => openCardMenu(row, event.target as Element);
  handleKey(event, {
    ...navigation(lane, index),
    Enter: () => openCard(card),
    ' ': () => toggleSelected(card),
    'Shift+ArrowDown': () => extend(index + 1),
    'Shift+ArrowUp': () => extend(index - 1),
    'Alt+ArrowRight': () => step(1),
    'Alt+ArrowLeft': () => step(-1),
    Delete: drop,
    // The key that a Mac labels "delete".
    Backspace: drop,
    m: menu,
    ContextMenu: menu,
    'Shift+F10': menu,
    ...(lane !== 'needs-you' && {
      'Alt+ArrowUp': () => rank(card, index - 1),
      'Alt+ArrowDown': () => rank(card, index + 2),
    }),
  });
}

function escape(): void {
  if (state.open || state.screen) closePanel();
  else if (state.selection.length) select([]);
  else update({ toast: undefined });
}

export function onPageKey(event: KeyboardEvent): void {
  if (state.pendingMove) return;
  const typing = (event.target as Element).matches('.text-input, select');
  const search = (): void => document.getElementById('search')?.focus();
  handleKey(event, {
    Escape: escape,
    'Mod+f': search,
    ...(!typing && { 'Mod+z': undo, '/': search, 'Shift+/': search }),
  });
}
