import type { RunKind } from '../src/core/states';
import { state } from './state';

/** Whether a decision should open a chat for the run that follows it. A running queue starts that run by itself. */
export function wantsChat(kind: RunKind): boolean {
  const isQueued = state.header?.queue.dispatchers.some(({ kinds }) => kinds.includes(kind));
  return Boolean(state.header?.morning.hasChat) && !isQueued;
}
