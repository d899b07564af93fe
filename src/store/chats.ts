// Which chat holds which run. The hook writes these when it sees a claim.
import fs from 'node:fs';
import path from 'node:path';
import { readRecord, recordsIn, writeRecord } from './files';
import type { Lease } from './leases';
import type { Place } from './place';

export interface Chat {
  /** Its latest run, which may have ended. */
  run?: string;
  /** The items that it may not verify. */
  implemented: string[];
}

/** A claim that a chat was let through to make, and whose run is not known yet. */
export interface PendingClaim {
  chat: string;
  call: string;
  at: number;
  id?: string;
  for?: string;
  /** The run that it takes up. */
  run?: string;
  /** It may go on after its tool has answered. */
  lingers: boolean;
  /** When the chat was next heard from. */
  over?: number;
  answered?: boolean;
}

/** How long after a claim was let through a run can be taken for its own, with no reply to say so. */
export const CLAIM_LASTS_MS = 10 * 60_000;

/** One kind of record that the hook keeps for each chat, or for each run. */
export function chatFile(place: Place, kind: string, chat: string): string {
  return path.join(place.localDir, 'guard', kind, `${encodeURIComponent(chat).replace(/[.*]/g, '_').slice(-200)}.json`);
}

/** Nothing, for a claim that no hook saw. */
export function chatOfRun(place: Place, run: string): string | undefined {
  return readRecord(chatFile(place, 'owners', run));
}

export function readChat(place: Place, chat: string): Chat {
  return readRecord(chatFile(place, 'chats', chat)) ?? { implemented: [] };
}

export function bindChat(place: Place, chat: string, lease: Lease): void {
  writeRecord(chatFile(place, 'owners', lease.run), chat);
  const implemented = new Set(readChat(place, chat).implemented);
  if (lease.for === 'implement') implemented.add(lease.item);
  writeRecord(chatFile(place, 'chats', chat), { run: lease.run, implemented: [...implemented] } satisfies Chat);
  dropPendingClaim(place, chat);
}

/** The run's chat loses it, and the hook can give it to the chat that takes it up. */
export function unbindRun(place: Place, run: string): void {
  fs.rmSync(chatFile(place, 'owners', run), { force: true });
}

/** A run whose command has not ended is at work, though the hook hears nothing from it. */
export function noteCommand(place: Place, run: string, running: boolean): void {
  if (running) writeRecord(chatFile(place, 'commands', run), Date.now());
  else fs.rmSync(chatFile(place, 'commands', run), { force: true });
}

export function commandStartedAt(place: Place, run: string): number | undefined {
  return readRecord(chatFile(place, 'commands', run));
}

export function pendingClaim(place: Place, chat: string): PendingClaim | undefined {
  return readRecord(chatFile(place, 'claims', chat));
}

export function pendingClaims(place: Place): PendingClaim[] {
  return recordsIn(path.join(place.localDir, 'guard', 'claims'));
}

export function savePendingClaim(place: Place, claim: PendingClaim): void {
  writeRecord(chatFile(place, 'claims', claim.chat), claim);
}

export function dropPendingClaim(place: Place, chat: string): void {
  fs.rmSync(chatFile(place, 'claims', chat), { force: true });
}
