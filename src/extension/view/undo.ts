import { statusLabel } from '../../core/states';
import type { Status } from '../../core/states';
import type { UndoStep } from '../../core/undo-steps';
import type { Undoable } from '../../operations/person/decide';
import { undo } from '../../operations/person/move';
import { forPerson, t } from '../language';
import type { LiveBoard } from '../live-board';

export function keepMoves(live: LiveBoard, moves: Undoable[], words: Pick<UndoStep, 'label' | 'inDialog'>): void {
  live.undo.keep({
    ...words,
    items: moves.map(({ id }) => id),
    takeBack: () => live.decide((board, person) => undo(board, person, moves)),
  });
}

export function keepForUndo(live: LiveBoard, moves: Undoable[], to: Status): void {
  const lane = forPerson(() => statusLabel(to));
  const only = moves.length === 1 && moves[0]?.id;
  const label = only ? t('Moved {0} to {1}.', only, lane) : t('Moved {0} cards to {1}.', moves.length, lane);
  keepMoves(live, moves, { label });
}
