import { Records } from './local-state';
import { writeGuardedRecord } from './journal';
import type { Place } from './place';

const PAUSE_MS = 60 * 60 * 1000;

/** Until when the guard is paused. */
export const guardPause = new Records<number>('guardPause');

export function guardPausedUntil(place: Place): string | undefined {
  const until = guardPause.read(place) ?? 0;
  const left = until - Date.now();
  return left > 0 && left <= PAUSE_MS ? new Date(until).toISOString() : undefined;
}

export function setGuardPaused(place: Place, paused: boolean): void {
  writeGuardedRecord(place, guardPause, paused ? Date.now() + PAUSE_MS : 0);
}
