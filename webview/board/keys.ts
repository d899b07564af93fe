import { LANES } from '../../src/core/lanes';
import type { Lane } from '../../src/core/protocol';
import { closePanel, openCard } from '../actions';
import { handleKey, isTyping } from '../bindings';
import type { Bindings } from '../bindings';
import { goBeside } from '../deciding/morning';
import { moveSelection, rank, stepTarget, undo } from '../moves';
import { isCovered, state, update } from '../state';
import type { Cursor } from '../state';
import { openCardMenu } from './card-menu';
import { focusHeading, focusRow } from './focus';
import { isFolded } from './folds';
import { dropAnchor, select, selectLane, selectRange, toggleSelected } from './selection';

function rowsIn(lane: Lane): number {
  return isFolded(lane) ? 0 : state.lanes![lane].total;
}

function neighbour(lane: Lane, step: 1 | -1): Lane | undefined {
  return LANES[LANES.indexOf(lane) + step];
}

/** Up and down run through headings and rows as through one list. Row -1 is the heading. */
function goTo(lane: Lane, index: number): void {
  dropAnchor();
  if (index >= 0 && index < rowsIn(lane)) return focusRow(lane, index);
  if (index === -1) return focusHeading(lane);
  const next = neighbour(lane, index < 0 ? -1 : 1);
  if (next) goTo(next, index < 0 ? rowsIn(next) - 1 : -1);
}

function goAcross(lane: Lane, step: 1 | -1): void {
  const next = neighbour(lane, step);
  if (next && rowsIn(next)) goTo(next, 0);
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
    'Mod+a': () => rowsIn(lane) && selectLane(lane),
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
    return to && moveSelection(to, 'drag', card);
  };
  const drop = (): unknown => moveSelection('dropped', 'menu', card);
  const extend = (to: number): void => {
    if (to < 0 || to >= rowsIn(lane)) return;
    selectRange(row, to);
    focusRow(lane, to);
  };
  const menu = (): void => openCardMenu(row, event.target as Element);
  handleKey(event, {
    ...navigation(lane, index),
    Enter: () => openCard(card),
    ' ': () => toggleSelected(row),
    'Shift+ArrowDown': () => extend(index + 1),
    'Shift+ArrowUp': () => extend(index - 1),
    'Shift+Home': () => extend(0),
    'Shift+End': () => extend(rowsIn(lane) - 1),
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

/** Where the open item's card is. */
function openRow(): Pick<Cursor, 'lane' | 'index'> | undefined {
  const { open, cursor, lanes } = state;
  if (!open || !lanes) return undefined;
  const lane = [...(cursor ? [cursor.lane] : []), ...LANES].find((each) => lanes[each].ids.includes(open.id));
  return lane && { lane, index: lanes[lane].start + lanes[lane].ids.indexOf(open.id) };
}

/** A panel takes the focus as it opens. Until that goes to something in it, the arrows go on from its card. */
function arrowsFromPanel(): Bindings {
  const row = openRow();
  if (!row) return {};
  const { lane, index } = row;
  const { ArrowDown, ArrowUp, ArrowLeft, ArrowRight } = navigation(lane, index);
  if (!isCovered()) return { ArrowDown, ArrowUp, ArrowLeft, ArrowRight };
  if (state.open?.sheet !== 'details') return {};
  return { ...(index + 1 < rowsIn(lane) && { ArrowDown }), ...(index > 0 && { ArrowUp }) };
}

export function onPageKey(event: KeyboardEvent): void {
  if (state.pendingMove) return;
  const target = event.target as Element;
  const search = (): void => document.getElementById('search')?.focus();
  handleKey(event, {
    Escape: escape,
    'Mod+f': search,
    F8: () => goBeside(1),
    'Shift+F8': () => goBeside(-1),
    ...(!isTyping(event) && {
      n: () => goBeside(1),
      p: () => goBeside(-1),
      'Mod+z': () => undo(state.header?.undo),
      '/': search,
      'Shift+/': search,
    }),
    ...(target.matches('.panel') && arrowsFromPanel()),
  });
}
