// Who works through the queue in this clone. A dispatcher alone writes its record, and others ask it to stop by a request.
import fs from 'node:fs';
import type { DispatcherView, WorkerView } from '../core/views/queue';
import type { Reason } from '../core/wording/reasons';
import type { Board } from './board';
import { modifiedMs } from './files';
import { type Local, Records } from './local-state';
import { isAlive, processSpace } from './lock';

/** For a dispatcher whose process cannot be seen from here, or whose id has been reused. */
const SILENT_MS = 60_000;
const TOUCH_MS = 5_000;

export interface Dispatcher extends Omit<DispatcherView, 'stopping' | 'waiting'> {
  /** While it has no worker. */
  waitsFor?: Reason;
  space: string;
  /** Whether its workers' claims carry their marks. */
  marks: boolean;
  /** Here a `log` is a name in the logs' folder. */
  workers: WorkerView[];
}

export const dispatchers = new Records<Dispatcher>('dispatcher');
/** By a dispatcher's id, or a worker's mark. */
export const stopRequests = new Records<boolean>('stopRequest');

export function hasDied({ pid, space }: Dispatcher): boolean {
  return space === processSpace() && !isAlive(pid);
}

function isLost(place: Local, dispatcher: Dispatcher): boolean {
  return hasDied(dispatcher) || Date.now() - modifiedMs(dispatchers.file(place, dispatcher.id)) > SILENT_MS;
}

export function liveDispatchers(place: Local): Dispatcher[] {
  return dispatchers.all(place).filter((dispatcher) => !isLost(place, dispatcher));
}

export function lostDispatchers(place: Local): Dispatcher[] {
  return dispatchers.all(place).filter((dispatcher) => isLost(place, dispatcher));
}

export function touchDispatcher(place: Local, id: string): void {
  const file = dispatchers.file(place, id);
  if (Date.now() - modifiedMs(file) > TOUCH_MS) fs.utimes(file, new Date(), new Date(), () => {});
}

/** How many items may be implemented at once in this clone. */
export function jobsOf(board: Board): number {
  return liveDispatchers(board).find(({ kinds }) => kinds.includes('implement'))?.jobs ?? board.config.jobs;
}
