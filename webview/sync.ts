// Keeps the host told of what is in view, and takes in what it sends.
import { LANES } from '../src/core/lanes';
import type { BoardHeader, Lane, Request } from '../src/core/protocol';
import { act, openItem, openScreen, tell } from './actions';
import { wantsCards } from './board/folds';
import { receivePlace, showCard } from './board/reveal';
import { selectionSeeing } from './board/selection';
import { showNext } from './deciding/morning';
import { listen, send } from './host';
import type { News } from './host';
import { sheetsOf } from './item/sheets';
import { onUpdate, state, update } from './state';

interface Stretch {
  start: number;
  count: number;
}

const stretches: Partial<Record<Lane, Stretch>> = {};
let isNextWanted = false;
const lastSent = new Map<Request['type'], string>();

function sendIfNew(request: Request): void {
  const text = JSON.stringify(request);
  if (lastSent.get(request.type) === text) return;
  lastSent.set(request.type, text);
  void send(request);
}

function tellHost(): void {
  const open = LANES.filter(wantsCards);
  const lanes = Object.fromEntries(open.map((lane) => [lane, stretches[lane] ?? { start: 0, count: 40 }]));
  sendIfNew({ type: 'watch', filter: state.filter, lanes });
  sendIfNew({ type: 'select', id: state.open?.id });
}

export function watchLane(lane: Lane, stretch: Stretch): void {
  stretches[lane] = stretch;
  tellHost();
}

function receiveHeader(header: BoardHeader): void {
  const { undo } = header;
  const isNews = state.header && state.header.undo?.step !== undo?.step;
  update({ header });
  if (isNews && undo?.inDialog) tell(undo.label, undo);
  if (isNextWanted) showNext();
  isNextWanted = false;
}

function receiveLanes({ lanes, cards: changed }: Extract<News, { type: 'lanes' }>): void {
  const known = new Map([...state.cards, ...changed.map((card) => [card.id, card] as const)]);
  const listed = new Set(LANES.flatMap((lane) => lanes[lane].ids));
  const cards = new Map([...known].filter(([id]) => listed.has(id)));
  update({ lanes, cards, selection: selectionSeeing(cards) });
}

function receiveDetail({ id, detail, images }: Extract<News, { type: 'detail' }>): void {
  if (id !== state.open?.id) return;
  const sheetIsGone = detail && !sheetsOf(detail).includes(state.open.sheet);
  const selection = detail ? selectionSeeing(new Map([[id, detail.card]])) : state.selection;
  update({ shown: { detail, images }, selection, ...(sheetIsGone && { open: { id, sheet: 'details' } }) });
}

function receive(news: News): void {
  switch (news.type) {
    case 'header':
      return receiveHeader(news.header);
    case 'lanes':
      return receiveLanes(news);
    case 'detail':
      return receiveDetail(news);
    case 'located':
      return receivePlace(news);
    case 'flow':
      return update({ flow: news.flow });
    case 'reveal':
      showCard(news.id);
      return openItem(news.id, news.sheet);
    case 'revealCard':
      return showCard(news.id);
    case 'revealNext':
      // A page that has only just loaded is sent its header next.
      return state.header ? showNext() : void (isNextWanted = true);
    case 'revealScreen':
      return openScreen(news.screen);
  }
}

export function connect(): void {
  listen(receive);
  void act({ type: 'ready' });
  tellHost();
  onUpdate(tellHost);
}
