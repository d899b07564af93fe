// The chat that follows a decision.
import type { RunKind } from '../src/core/states';
import { act } from './actions';
import { state } from './state';

/** Whether a decision should open a chat for the run that follows it. A running queue starts that run by itself. */
export function wantsChat(kind: RunKind): boolean {
  const isQueued = state.header?.queue.dispatchers.some(({ kinds }) => kinds.includes(kind));
  return Boolean(state.header?.morning.hasChat) && !isQueued;
}

function isCheckoutTaken(): boolean {
  return Boolean(state.header?.runs.some((run) => run.for === 'implement' && !run.apart));
}

export function startChat(id: string, kind: RunKind): Promise<boolean> {
  return act({ type: 'chat', id, for: kind, apart: kind === 'implement' && isCheckoutTaken() });
}
