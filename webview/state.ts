// All that the page knows. Components read `state`, and the page is drawn again after each `update`.
import type { Card } from '../src/core/card';
import type { BoardHeader, Filter, HostMessage, Lane, Picked, Screen, ShownCard } from '../src/core/protocol';
import type { Gesture, Status } from '../src/core/states';
import type { Flow } from '../src/core/views/board';
import type { ItemDetail } from '../src/core/views/item';
import type { NeedSheet } from '../src/core/views/morning';
import { storage } from './host';

export type Sheet = NeedSheet;

/** A move that waits for its note or reason. */
export interface PendingMove {
  cards: Picked[];
  to: Status;
  gesture: Gesture;
}

/** Whether a lane is folded. */
export type Folds = Partial<Record<Lane, boolean>>;

/** What survives a reload. */
interface Kept {
  open?: { id: string; sheet: Sheet };
  screen?: Screen;
  /** The lanes that the person has folded or opened, against what they would do by themselves. */
  folds: Folds;
  filter: Filter;
  /** Half-typed text, by what it is for. */
  notes: Record<string, string>;
  pendingMove?: PendingMove;
}

/** The row that has the focus, or had it last. */
export interface Cursor {
  lane: Lane;
  index: number;
  card: ShownCard;
}

export interface MenuEntry {
  label: string;
  keys?: string;
  run: () => unknown;
}

export interface OpenMenu {
  label: string;
  x: number;
  y: number;
  groups: MenuEntry[][];
}

interface State extends Kept {
  header?: BoardHeader;
  lanes?: Extract<HostMessage, { type: 'lanes' }>['lanes'];
  cards: Map<string, ShownCard>;
  shown?: { detail?: ItemDetail; images: Record<string, string> };
  flow?: Flow;
  cursor?: Cursor;
  /** Folds that last only as long as this search. */
  searchFolds: Folds;
  /** A lane that is open for the sake of a card that was shown in it. */
  revealed?: Lane;
  selection: Picked[];
  drag?: { cards: Picked[]; over?: Status; slot?: number };
  menu?: OpenMenu;
  toast?: { kind: 'refused' | 'done'; text: string; undo?: BoardHeader['undo'] };
  announcement: string;
}

export const layout = document.body.dataset.layout === 'tab' ? 'tab' : 'sidebar';

const current: State = {
  folds: {},
  filter: {},
  notes: {},
  ...(storage.read() as Kept | undefined),
  cards: new Map(),
  searchFolds: {},
  selection: [],
  announcement: '',
};
export const state: Readonly<State> = current;

const KEPT: (keyof Kept)[] = ['open', 'screen', 'folds', 'filter', 'notes', 'pendingMove'];
const listeners = new Set<() => void>();

export function update(change: Partial<State>): void {
  Object.assign(current, change);
  if (KEPT.some((key) => key in change)) storage.write(Object.fromEntries(KEPT.map((key) => [key, current[key]])));
  for (const listener of listeners) listener();
}

export function onUpdate(listener: () => void): void {
  listeners.add(listener);
}

/** Keeps half-typed text, or forgets it. */
export function keepNote(key: string, text?: string): void {
  const { [key]: _old, ...notes } = state.notes;
  update({ notes: text === undefined ? notes : { ...notes, [key]: text } });
}

export function isFiltered(): boolean {
  return Object.values(state.filter).some(Boolean);
}

/** Below this width a panel covers the board instead of standing beside it. */
const SIDE_BY_SIDE = 820;

export function isCovered(): boolean {
  return Boolean(state.open ?? state.screen) && (layout === 'sidebar' || innerWidth < SIDE_BY_SIDE);
}

export function isReadOnly(card?: Pick<Card, 'readOnly'>): boolean {
  return Boolean(state.header?.readOnly ?? card?.readOnly);
}
