import { type Morning, sheetFor, type Stop } from '../../core/views/morning';
import { seemsToHaveChat } from '../chat';
import type { LiveBoard } from '../live-board';

/** An import can put thousands of cards under Needs you, and these go with every header. */
const MOST_STOPS = 300;

export function morningOf({ lanes, changeMarks, stacks }: LiveBoard): Morning {
  const cards = lanes.of('needs-you');
  const cannotLand = (id: string): boolean =>
    changeMarks.get(id)?.kind === 'cannot-land' ||
    Boolean(stacks.standsOn.get(id)?.some(({ state }) => state !== 'dropped'));
  const stops = cards.slice(0, MOST_STOPS).map((card): Stop => {
    const sheet = sheetFor(card);
    return { id: card.id, sheet, blocked: sheet === 'review' && cannotLand(card.id) };
  });
  return { stops, total: cards.length, hasChat: seemsToHaveChat() };
}
