// The queue as the person starts it, from a terminal or from the board.
import { runScheduler, type Schedule } from '../runs/scheduler/scheduler';
import type { Summary } from '../runs/scheduler/summary';
import type { Place } from '../store/place';
import { tendReports } from './tending';

export function runQueue(place: Place, schedule: Omit<Schedule, 'tend'>): Promise<Summary> {
  const { programs } = schedule;
  return runScheduler(place, {
    ...schedule,
    tend: (board, signal) => tendReports(board, { programs, signal, handBack: true }),
  });
}
