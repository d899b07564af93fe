// When the remote is asked: before a run starts, when this clone has news, and now and then for the others' news.
import { randomUUID } from 'node:crypto';
import { Refusal } from '../../core/refusal';
import { isSame, isShared, type SharedKind } from '../../core/shared-claims';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { logError } from '../../store/error-log';
import { processSpace, withLock } from '../../store/lock';
import { type OwnClaim, readSharing, updateSharing } from '../../store/sharing';
import { changeBoard } from '../transaction';
import type { exchange as Exchange } from './exchange';
import { newOwnClaim, ownClaims } from './holding';
import { claimsElsewhere, hasNews } from './standing';

const FIRST_RETRY_MS = 30_000;
const LONGEST_RETRY_MS = 10 * 60_000;

/** A board that does not share never loads it. */
export const exchange: typeof Exchange = async (...given) => (await import('./exchange')).exchange(...given);

/** It never fails: trouble with the remote is shown on the cards. */
async function exchangeQuietly(board: Board): Promise<void> {
  await exchange(board).catch((error: unknown) => logError(board, 'sharing claims', error));
}

export async function shareNews(board: Board): Promise<void> {
  if (board.config.share && hasNews(board)) await exchangeQuietly(board);
}

/**
 * For whoever stays and looks often. It exchanges for news, or once the last reading is `freshMs` old. A remote that fails
 * is asked ever more seldom, unless `eager`.
 */
export async function keepShared(board: Board, freshMs: number, eager = false): Promise<void> {
  if (!board.config.share) return;
  const { triedAt, trouble } = readSharing(board);
  const age = Math.abs(Date.now() - triedAt);
  if (trouble && age < (eager ? freshMs : Math.min(FIRST_RETRY_MS * 2 ** (trouble.times - 1), LONGEST_RETRY_MS)))
    return;
  if (age >= freshMs || hasNews(board)) await exchangeQuietly(board);
}

/**
 * Holds the claim on an item while `start` starts its run. `choose` runs under the board's lock, and again after each lost
 * race. Where the remote cannot be used, the claim goes on unshared.
 */
export async function withSharedClaim<Result>(
  board: Board,
  kind: SharedKind,
  choose: () => string | Promise<string>,
  start: (item: string) => Promise<Result>,
): Promise<Result> {
  const reservation = { id: randomUUID(), pid: process.pid, space: processSpace(), at: Date.now() };
  const withdrawn = (own: OwnClaim[]): OwnClaim[] =>
    own.map((one) => ({ ...one, reservations: one.reservations.filter(({ id }) => id !== reservation.id) }));
  let item = '';
  async function reserve(): Promise<void> {
    item = await choose();
    const claimed = { item, for: kind };
    updateSharing(board, (sharing) => {
      const own = withdrawn(ownClaims(board, sharing));
      const known = own.find(({ claim }) => isSame(claim, claimed));
      const held = known ?? newOwnClaim(claimed);
      const reservations = [...held.reservations, reservation];
      return { own: [...own.filter((one) => one !== known), { ...held, reservations }] };
    });
  }
  let gaveUp = false;
  try {
    gaveUp = (await exchange(board, reserve)) !== undefined;
    if (gaveUp) await changeBoard(board, reserve);
    return await start(item);
  } catch (error) {
    gaveUp ||= error instanceof Refusal && error.reason.kind === 'claimsContended';
    throw error;
  } finally {
    await withLock(board, () => updateSharing(board, (sharing) => ({ own: withdrawn(ownClaims(board, sharing)) })));
    if (!gaveUp) await shareNews(board);
  }
}

/** A dispatcher takes the claim before it starts a worker, so that losing a race costs no tokens. Then `lost` runs instead. */
export async function withWorkersClaim<Result>(
  board: Board,
  { item, for: kind }: { item: string; for: RunKind },
  work: () => Promise<Result>,
  lost: (why: Refusal) => void,
): Promise<Result | void> {
  if (!board.config.share || !isShared(kind)) return work();
  function choose(): string {
    const refusal = claimsElsewhere(board, kind)(item);
    if (refusal) throw refusal;
    return item;
  }
  try {
    return await withSharedClaim(board, kind, choose, work);
  } catch (error) {
    if (error instanceof Refusal && ['claimedElsewhere', 'claimsContended'].includes(error.reason.kind))
      return lost(error);
    throw error;
  }
}
