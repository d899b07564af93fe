import type { Place } from '../../store/place';

export const HOST_IDS = ['copilot', 'claude', 'codex'] as const;
export type HostId = (typeof HOST_IDS)[number];

/** It is in everything that `connect` adds to a file, which is how those parts are found again. */
export const MARK = 'gateboard-connect';

/** Gateboard's part of one of a host's files. Both functions throw on text that they cannot read. */
export interface Setting {
  file: string;
  add(text: string): string;
  remove(text: string): string;
}

export interface Host {
  name: string;
  /** Whether its files are the project's, and so may reach teammates. Otherwise they are this user's own. */
  inProject: boolean;
  /** Where its launcher is kept. */
  folder(place: Place): string;
  hooksFile(place: Place): string;
  settings(place: Place, instructions: string): Setting[];
  /** Why the host will not run the guard although it is in `hooksFile`, and what to do about it. */
  whyOff(place: Place): string | undefined;
  /** What only the person can do. */
  stillToDo: string;
}
