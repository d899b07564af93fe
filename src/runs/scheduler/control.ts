// What any process can ask about a dispatcher, or of it. A request is a file, since Windows has no gentle signal.
import { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import type { DispatcherView } from '../../core/views/queue';
import { wordsFor } from '../../core/wording/reasons';
import { liveDispatchers, stopRequests } from '../../store/dispatchers';
import type { Local } from '../../store/local-state';
import { findLog } from './worker-log';

export function dispatcherViews(place: Local): DispatcherView[] {
  return liveDispatchers(place).map(({ space: _space, marks: _marks, workers, waitsFor, ...shown }) => ({
    ...shown,
    waiting: waitsFor && wordsFor(waitsFor).message,
    workers: workers.map((worker) => ({ ...worker, log: findLog(place, worker.log) })),
    stopping: stopRequests.read(place, shown.id) === true,
  }));
}

/** Each kind has one dispatcher at a time. */
export function whyNotDispatch(place: Local, kinds: readonly RunKind[]): Refusal | undefined {
  const first = liveDispatchers(place).find((other) => other.kinds.some((kind) => kinds.includes(kind)));
  if (!first) return undefined;
  const { pid, agent, since } = first;
  return new Refusal({ kind: 'dispatcherRunning', pid, agent, since, kinds: first.kinds });
}

/** As Ctrl+C does: its workers are ended, and their runs fail with their work saved. Without an id, it stops all. */
export function stopDispatcher(place: Local, id?: string): void {
  for (const dispatcher of liveDispatchers(place))
    if (id === undefined || id === dispatcher.id) stopRequests.write(place, true, dispatcher.id);
}

/** Ends one worker, at any stage. A run that it has open fails. Its dispatcher goes on, without that item. */
export function endWorker(place: Local, mark: string): void {
  if (liveDispatchers(place).some(({ workers }) => workers.some((worker) => worker.mark === mark)))
    stopRequests.write(place, true, mark);
}
