// Whether each host's hook has really run in this clone. Its settings can only say that it should.
import { Records } from './local-state';
import type { Place } from './place';

export interface Sighting {
  at: number;
  /** A claim came, and the hook had not seen it. */
  missed?: true;
}

/** The hook runs for every tool, and the editor looks again at every write. */
const FRESH_MS = 60_000;

const sightings = new Records<Sighting>('sighting');

export function lastSighting(place: Place, host: string): Sighting | undefined {
  return sightings.read(place, host);
}

/** `since` is when the hook was set up: a sighting from before then says nothing of it. */
export function noteSighting(place: Place, host: string, since: number): void {
  const last = lastSighting(place, host);
  if (!last || last.missed || last.at < Math.max(since, Date.now() - FRESH_MS))
    sightings.write(place, { at: Date.now() }, host);
}

export function noteMiss(place: Place, host: string): void {
  sightings.write(place, { at: Date.now(), missed: true }, host);
}
