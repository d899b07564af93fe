// A request comes from a gesture in the webview, which no agent can make. Each operation judges it again.
import type { Request } from '../../core/protocol';
import type { LiveBoard } from '../live-board';
import { BOARD_HANDLERS } from './handlers/board';
import { DECIDING_HANDLERS } from './handlers/deciding';
import { REVIEWING_HANDLERS } from './handlers/reviewing';
import { WRITING_HANDLERS } from './handlers/writing';

const HANDLERS = { ...BOARD_HANDLERS, ...DECIDING_HANDLERS, ...REVIEWING_HANDLERS, ...WRITING_HANDLERS };

type Action = Extract<Request, { type: keyof typeof HANDLERS }>;

const LEAVING_ITEMS_ALONE = new Set<Action['type']>([
  'saveDraft',
  'terms',
  'readWriting',
  'keepWriting',
  'pasteImage',
  'pastedImage',
]);

export async function perform(live: LiveBoard, request: Action): Promise<unknown> {
  const handler = HANDLERS[request.type] as (live: LiveBoard, request: Action) => unknown;
  const named = ('cards' in request ? request.cards : 'id' in request ? [request] : []).map(({ id }) => id);
  const versions = (): string => String(named.map((id) => live.catalog.card(id)?.version));
  const before = { versions: versions(), undo: live.undo.latest };
  let result;
  try {
    result = await handler(live, request);
  } finally {
    if (!LEAVING_ITEMS_ALONE.has(request.type)) await live.refreshCards(named.filter((id) => live.catalog.card(id)));
  }
  // The Undo key must not reach past a change that it cannot take back.
  if (live.undo.latest === before.undo && versions() !== before.versions) live.undo.moveOn();
  return result;
}
