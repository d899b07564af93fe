// Small questions about a log's events. It loads no schema, so the webview and the hook can ask them too.
import type { Aside, Confirmed, LoggedEvent, Statement } from './events';

export type Reported = Extract<LoggedEvent, { type: 'reported' }>;

export function isDone({ type, data }: Statement | Aside): boolean {
  return type === 'moved' && data.to === 'done';
}

export function implementingRuns(events: readonly LoggedEvent[]): string[] {
  return events.flatMap(({ type, data }) => (type === 'claimed' && data.for === 'implement' ? data.run : []));
}

export function undoneIds(events: readonly LoggedEvent[]): string[] {
  return events.flatMap(({ type, data }) => (type === 'undone' ? data.decision : []));
}

/** What the person last said of a done item's code. */
export function lastConfirmed(trail: readonly LoggedEvent[]): Partial<Confirmed> {
  return trail.findLast((event) => event.type === 'moved' || event.type === 'landed')?.data ?? {};
}
