import { Refusal } from '../../core/refusal';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { logError } from '../../store/error-log';
import type { Person } from '../../store/seals';
import { inLandingOrder, provenReview } from '../views/together';
import { requireSeen, type Seen } from './decide';
import { confirmDone } from './done';

interface Listed extends Seen {
  head: string;
  message?: string;
}

interface Outcome {
  id: string;
  commit?: string;
  error?: unknown;
}

async function confirmProven(board: Board, person: Person, listed: Listed): Promise<string | undefined> {
  const item = await changeBoard(board, () => requireSeen(board, listed));
  const entry = await provenReview(board, item);
  if (typeof entry === 'string') throw new Refusal({ kind: 'notProvenNow', item: item.id });
  return confirmDone(board, person, listed);
}

/** One commit each, in the order of landing. One that cannot land holds up only those that stand on it. */
export async function confirmTogether(board: Board, person: Person, cards: readonly Listed[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const listed of inLandingOrder(board, cards)) {
    try {
      outcomes.push({ id: listed.id, commit: await confirmProven(board, person, listed) });
    } catch (error) {
      logError(board, 'confirming together', error);
      outcomes.push({ id: listed.id, error });
    }
  }
  return outcomes;
}
