import { count } from '../../core/text';
import type { Undoable } from '../../operations/person/decide';
import type { LiveBoard } from '../live-board';

export function keepForUndo(live: LiveBoard, moves: Undoable[], to: string): void {
  const what = moves.length === 1 ? moves[0]?.id : count(moves.length, 'item');
  live.undo = moves.length ? { label: `Moved ${what} to ${to}`, moves } : undefined;
}
