// What a clone knows of the shared claims: the remote's list as it last read it, and the claims that it made itself.
import type { Explained } from '../core/refusal';
import type { SharedClaim } from '../core/shared-claims';
import type { Board } from './board';
import { Records } from './local-state';

/** A process that is about to start a run. It keeps the claim until then, or until it dies. */
export interface Reservation {
  id: string;
  pid: number;
  space: string;
  at: number;
}

/** It is recorded before it is pushed, so that after a kill the clone still knows its own entry. */
export interface OwnClaim {
  claim: SharedClaim;
  reservations: Reservation[];
  /** The latest run under it. The log says from there whether the claim is still needed. */
  run?: string;
  /** The person took it over, and no run has started since. */
  kept?: true;
  /** The person let it go. The record stays, or the work in this clone would claim the item again. */
  letGo?: true;
  /** The remote has listed it. */
  shared?: true;
  /** A push that holds it has started, and the remote has not been read since. */
  sent?: true;
}

export interface Sharing {
  remote: string;
  listed: SharedClaim[];
  own: OwnClaim[];
  /** When the last exchange ended. */
  triedAt: number;
  /** Why it failed, and how many in a row have. */
  trouble?: { why: Explained; times: number };
}

const records = new Records<Sharing>('sharing');

export function readSharing(board: Board): Sharing {
  const remote = board.config.share;
  const kept = records.read(board);
  if (kept?.remote === remote) return kept;
  const own = kept?.own.map((one) => ({ ...one, shared: undefined, sent: undefined })) ?? [];
  return { remote, listed: [], own, triedAt: 0 };
}

/** Needs the board's lock. */
export function updateSharing(board: Board, change: (sharing: Sharing) => Partial<Sharing>): Sharing {
  const before = readSharing(board);
  const after = { ...before, ...change(before) };
  if (JSON.stringify(after) !== JSON.stringify(before)) records.write(board, after);
  return after;
}
