// A run's one record in this clone, which is also what gives it rights. The hook reads it before every edit.
import fs from 'node:fs';
import type { Contract } from '../core/log/events';
import { orNothing } from '../core/or-nothing';
import type { RunKind } from '../core/states';
import type { Receipt } from '../core/views/queue';
import { type Local, Records } from './local-state';

export type Stage =
  /** Its claim is not in the log yet. This tells a crash between the two from a claim that the log has lost. */
  | { stage: 'starting' }
  /** The only stage with rights. */
  | { stage: 'live' }
  /** It has ended, and its change is still to be saved. */
  | { stage: 'saving'; outcome: Receipt['outcome'] }
  | { stage: 'ended'; outcome: Receipt['outcome'] };

export type Lease = Stage & {
  run: string;
  item: string;
  title: string;
  for: RunKind;
  agent: string;
  /** The mark that `gateboard run` gave the agent's process. */
  worker?: string;
  /** Where it works. */
  worktree: string;
  /** Nobody else works in that worktree, so all that changes there is the run's. */
  apart: boolean;
  branch: string;
  startedAt: string;
  /** When a chat last took it up from another. */
  takenUpAt?: string;
  /** The person ended it with Stop. */
  stopped?: boolean;
  /** Of an implementation, with the granted paths in its scope. */
  contract?: Contract;
  /** Until red is recorded, only test files are open. */
  testsOnly: boolean;
  /** A mark of each document as the agent last read it. */
  read: Record<string, string>;
};

/** The ended ones are kept apart, so that listing the others stays cheap. */
const open = new Records<Lease>('openRun');
export const endedLeases = new Records<Lease>('endedRun');

export function leasesIn(place: Local, stage: Exclude<Stage['stage'], 'ended'>): Lease[] {
  return open.all(place).filter((lease) => lease.stage === stage);
}

export function liveLease(place: Local, run: string): Lease | undefined {
  const lease = open.read(place, run);
  return lease?.stage === 'live' ? lease : undefined;
}

export function endedLease(place: Local, run: string): (Lease & Pick<Receipt, 'outcome'>) | undefined {
  const lease = open.read(place, run) ?? endedLeases.read(place, run);
  return lease && 'outcome' in lease ? lease : undefined;
}

/** The implementation that is live in a worktree. */
export function implementerIn(place: Local, worktree: string): Lease | undefined {
  return leasesIn(place, 'live').find((lease) => lease.for === 'implement' && lease.worktree === worktree);
}

export function saveLease(place: Local, lease: Lease): void {
  if (lease.stage !== 'ended') return open.write(place, lease, lease.run);
  endedLeases.write(place, lease, lease.run);
  open.remove(place, lease.run);
}

export function forgetLease(place: Local, run: string): void {
  open.remove(place, run);
}

/** Any sign of life from the run's agent. */
export function touchLease(place: Local, run: string): void {
  orNothing(() => fs.utimesSync(open.file(place, run), new Date(), new Date()));
}

export function lastSeenMs(place: Local, run: string): number {
  return fs.statSync(open.file(place, run), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
}
