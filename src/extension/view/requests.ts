// A request comes from a gesture in the webview, which no agent can make. Each operation judges it again.
import type { Request } from '../../core/protocol';
import type { LiveBoard } from '../live-board';
import { BOARD_HANDLERS } from './handlers/board';
import { DECIDING_HANDLERS } from './handlers/deciding';
import { REVIEWING_HANDLERS } from './handlers/reviewing';
import { WRITING_HANDLERS } from './handlers/writing';

const HANDLERS = { ...BOARD_HANDLERS, ...DECIDING_HANDLERS, ...REVIEWING_HANDLERS, ...WRITING_HANDLERS };

type Action = Extract<Request, { type: keyof typeof HANDLERS }>;

export async function perform(live: LiveBoard, request: Action): Promise<void> {
  const handler = HANDLERS[request.type] as (live: LiveBoard, request: Action) => unknown;
  try {
    await handler(live, request);
  } finally {
    const named = 'cards' in request ? request.cards : 'id' in request ? [request] : [];
    if (request.type !== 'saveDraft')
      await live.refresh(named.map(({ id }) => id).filter((id) => live.catalog.card(id)));
  }
}
