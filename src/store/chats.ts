// Which chat holds which run. The hook writes these when it sees a claim.
import type { Lease } from './leases';
import { type Local, Records } from './local-state';

export interface Chat {
  /** Its latest run, which may have ended. */
  run?: string;
  /** The items that it may not verify. */
  implemented: string[];
  /** When it was last told that the person stopped that run. */
  toldOfStopAt?: number;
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
  /** The worktree that the chat was in, which its MCP server may not have followed it to. */
  worktree?: string;
  /** It may go on after its tool has answered. */
  lingers: boolean;
  /** When the chat was next heard from. */
  over?: number;
  answered?: boolean;
  /** The board has refused a claim like it, so only a reply that grants a run can bind one. */
  refused?: boolean;
}

/** How long after a claim was let through a run can be taken for its own, with no reply to say so. */
export const CLAIM_LASTS_MS = 10 * 60_000;

export const chats = new Records<Chat>('chat');
/** The chat of each run. */
export const owners = new Records<string>('owner');
/** By chat. */
export const pendingClaims = new Records<PendingClaim>('claim');

/** Nothing, for a claim that no hook saw. */
export function chatOfRun(place: Local, run: string): string | undefined {
  return owners.read(place, run);
}

export function readChat(place: Local, chat: string): Chat {
  return chats.read(place, chat) ?? { implemented: [] };
}

export function bindChat(place: Local, chat: string, lease: Lease): void {
  owners.write(place, chat, lease.run);
  const implemented = new Set(readChat(place, chat).implemented);
  if (lease.for === 'implement') implemented.add(lease.item);
  chats.write(place, { run: lease.run, implemented: [...implemented] }, chat);
  pendingClaims.remove(place, chat);
}
