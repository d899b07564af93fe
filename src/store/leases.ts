// A run's rights, which never leave this clone. The hook reads these before every edit, so this file loads little.
import fs from 'node:fs';
import path from 'node:path';
import type { Contract } from '../core/log/events';
import type { RunKind } from '../core/states';
import type { Receipt } from '../core/views';
import { readRecord, recordsIn, rename, writeRecord } from './files';
import type { Place } from './place';

export interface Lease {
  run: string;
  item: string;
  title: string;
  for: RunKind;
  agent: string;
  /** The mark that `gateboard run` gave the agent's process. */
  worker?: string;
  /** The board's root in the worktree that claimed. */
  tree: string;
  branch: string;
  startedAt: string;
  /** When a chat last took it up from another. */
  takenUpAt?: string;
  /** Of an implementation, with the granted paths in its scope. */
  contract?: Contract;
  /** Until red is recorded, only test files are open. */
  testsOnly: boolean;
  /** A mark of each document as the agent last read it. */
  read: Record<string, string>;
}

export type EndedLease = Lease & { outcome: Receipt['outcome'] };

/** A lease is `pending` until its claim is in the log, so that a crash between the two can be told from a lost claim. */
type Stage = 'pending' | 'live' | 'ended';

function leaseFile(place: Place, stage: Stage, run: string): string {
  return path.join(place.localDir, 'runs', stage, `${encodeURIComponent(run)}.json`);
}

export function leasesIn(place: Place, stage: 'pending' | 'live'): Lease[] {
  const leases = recordsIn<Lease>(path.join(place.localDir, 'runs', stage));
  return leases.filter(({ run }) => !fs.existsSync(leaseFile(place, 'ended', run)));
}

export function endedLease(place: Place, run: string): EndedLease | undefined {
  return readRecord(leaseFile(place, 'ended', run));
}

export function liveLease(place: Place, run: string): Lease | undefined {
  return fs.existsSync(leaseFile(place, 'ended', run)) ? undefined : readRecord(leaseFile(place, 'live', run));
}

export function saveLease(place: Place, lease: Lease, stage: 'pending' | 'live' = 'live'): void {
  writeRecord(leaseFile(place, stage, lease.run), lease);
}

export function settlePendingLease(place: Place, run: string, claimed: boolean): void {
  if (!claimed) return fs.rmSync(leaseFile(place, 'pending', run), { force: true });
  fs.mkdirSync(path.dirname(leaseFile(place, 'live', run)), { recursive: true });
  rename(leaseFile(place, 'pending', run), leaseFile(place, 'live', run));
}

export function endLease(place: Place, lease: Lease, outcome: Receipt['outcome']): void {
  writeRecord(leaseFile(place, 'ended', lease.run), { ...lease, outcome } satisfies EndedLease);
  fs.rmSync(leaseFile(place, 'live', lease.run), { force: true });
}

/** Any sign of life from the run's agent. */
export function touchLease(place: Place, run: string): void {
  fs.utimes(leaseFile(place, 'live', run), new Date(), new Date(), () => {});
}

export function lastSeenMs(place: Place, run: string): number {
  return fs.statSync(leaseFile(place, 'live', run), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
}
