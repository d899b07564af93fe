// The commands of each chat that may still be running, and how the files stood before them.
import type { Snapshot } from '../core/changes';
import type { Situation } from '../core/guard/situation';
import { type Local, Records } from './local-state';
import type { Place } from './place';

export interface WatchedCall {
  id: string;
  /** For showing. */
  command: string;
  at: number;
  /** When its tool answered, for a call that is not watched any longer than that. */
  endedAt?: number;
  /** What it started may go on after its tool has answered. */
  lingers: boolean;
  /** The files and folders that it was seen to write or was given, from the board's root. */
  paths: string[];
  /** What else it may have written: nothing, what the project's tests write, or anything. */
  beyond: 'nothing' | 'tests' | 'anything';
}

export interface Baseline {
  chat: string;
  worktree: string;
  at: number;
  /** The live board's own files. */
  board?: Snapshot;
  /** The rest of the worktree. A run that works apart is compared at its tests and its report instead. */
  code?: Snapshot;
  /** The guard's own switches. */
  switches: Record<string, unknown>;
  situation: Situation & { resultGlobs: string[] };
  calls: WatchedCall[];
  /** The files have not been looked at since the last of the calls started. */
  unseen: boolean;
}

export const baselines = new Records<Baseline>('baseline');

export function readBaseline(place: Place, chat: string): Baseline | undefined {
  return baselines.read(place, `${place.worktree} ${chat}`);
}

export function callsOf(place: Local, chat: string): WatchedCall[] {
  return baselines.all(place).flatMap((baseline) => (baseline.chat === chat ? baseline.calls : []));
}

/** One with no call left to watch is forgotten. */
export function saveBaseline(place: Local, baseline: Baseline): void {
  const key = `${baseline.worktree} ${baseline.chat}`;
  if (baseline.calls.length > 0) baselines.write(place, baseline, key);
  else baselines.remove(place, key);
}
