import { stoppedFor } from '../core/card';
import { cardOf } from '../core/item';
import type { RunKind } from '../core/states';
import { requeue } from '../operations/person/runs';
import { requireItem } from '../store/item';
import type { LiveBoard } from './live-board';

/** To start an agent on a stopped item is the decision that it waits for. */
export async function requeueIfStopped(live: LiveBoard, id: string, kind: RunKind): Promise<void> {
  const board = live.writable();
  const card = cardOf(requireItem(board, id), board);
  if (stoppedFor(card) === kind) await live.decide((current, person) => requeue(current, person, card));
}
