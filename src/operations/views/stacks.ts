import type { Beneath } from '../../core/views/review';
import { works } from '../../runs/change/work';
import { beneathOf, fateOf, landingOrder, waitsForWorker } from '../../runs/stack/beneath';
import type { Board } from '../../store/board';

/** What the board's cards show of changes that stand on each other. */
export interface Stacks {
  /** The finished changes, as they land. */
  order: string[];
  standsOn: Map<string, Beneath[]>;
  /** The items on top of which another can start. */
  footholds: Set<string>;
}

export function stacksOf(board: Board): Stacks {
  const order = landingOrder(board);
  const stacked = works
    .all(board)
    .filter((work) => work.standsOn?.length && !['landed', 'dropped'].includes(fateOf(board, work.item)));
  return {
    order: order.map(({ work }) => work.item),
    standsOn: new Map(stacked.map((work) => [work.item, beneathOf(board, work)])),
    footholds: new Set(order.flatMap(({ work, beneath }) => (waitsForWorker(beneath) ? [] : work.item))),
  };
}
