import path from 'node:path';
import { readRecord } from './files';
import { writeGuardedRecord } from './journal';
import type { Place } from './place';

const PAUSE_MS = 60 * 60 * 1000;

export function pauseFile(place: Place): string {
  return path.join(place.localDir, 'guard-paused.json');
}

export function guardPausedUntil(place: Place): string | undefined {
  const until = readRecord<number>(pauseFile(place)) ?? 0;
  const left = until - Date.now();
  return left > 0 && left <= PAUSE_MS ? new Date(until).toISOString() : undefined;
}

export function setGuardPaused(place: Place, paused: boolean): void {
  writeGuardedRecord(place, pauseFile(place), paused ? Date.now() + PAUSE_MS : 0);
}
