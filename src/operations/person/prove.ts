import type { Board } from '../../store/board';
import { retest } from './runs';

export function proveAgain(board: Board, _programs: string, id: string): Promise<void> {
  return retest(board, id);
}
