// One exchange with the remote: read its list, put this clone's claims in, and swap. A lost race starts again from the
// reading. The network is used under a lock of its own, and the board's lock is taken only between the calls of git.
import { userInfo } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { shownName } from '../../core/documents/claims-file';
import { explain, type Explained, Refusal } from '../../core/refusal';
import { bounded, differ, type SharedClaim } from '../../core/shared-claims';
import { ClaimsRef, type FailedSwap, type Listing } from '../../git/claims-ref';
import { routeTo } from '../../git/unattended';
import type { Board } from '../../store/board';
import { withLock, withShareLock } from '../../store/lock';
import { type OwnClaim, readSharing, updateSharing } from '../../store/sharing';
import { changeBoard } from '../transaction';
import { entryForWork, ownClaims, wantedList } from './holding';

/** While other clones keep winning, the remote works. That is worth a longer wait, within what a host gives a tool. */
const CONTENDED_MS = 35_000;
const LONGEST_PAUSE_MS = 5000;
/** The winner of a race may still hold the remote's lock when the loser reads again. */
const LOCKED_MS = 3000;

/** Runs under the board's lock, after each reading. It gives the id of another clone's claim that is to give way. */
type Step = () => Promise<string | void>;

function noteListed(board: Board, listed: SharedClaim[]): void {
  const isListed = ({ claim }: OwnClaim): boolean => listed.some(({ id }) => id === claim.id);
  updateSharing(board, ({ own }) => ({
    listed,
    own: own.map((one) => ({ ...one, shared: isListed(one) || one.shared, sent: undefined })),
  }));
}

/** Gives the list to push, if it differs from the remote's. */
function prepare(board: Board, name: string, ousted: string | void): SharedClaim[] | undefined {
  const sharing = readSharing(board);
  const own = ownClaims(board, sharing).map((one) => ({ ...one, claim: { ...one.claim, name } }));
  const staying = sharing.listed.filter(({ id }) => id !== ousted);
  const wanted = wantedList(board, staying, own);
  const isNews = differ(sharing.listed, wanted);
  const isSent = ({ claim }: OwnClaim): boolean => isNews && wanted.some(({ id }) => id === claim.id);
  updateSharing(board, () => ({ own: own.map((one) => (isSent(one) ? { ...one, sent: true } : one)) }));
  const ownIds = own.map(({ claim }) => claim.id);
  return isNews ? bounded(wanted, ownIds, Date.now()) : undefined;
}

/** The remote now lists all that this clone has to say, so a claim whose work is over needs no record. */
function finish(board: Board): void {
  updateSharing(board, ({ own, listed }) => {
    const isNeeded = (one: OwnClaim): boolean => {
      const entry = entryForWork(board, one);
      const isOpenThere = listed.some(({ id, done }) => id === one.claim.id && !done);
      return one.reservations.length > 0 || isOpenThere || (entry !== undefined && !entry.done);
    };
    return { own: own.filter(isNeeded), triedAt: Date.now(), trouble: undefined };
  });
}

async function swapUntilAgreed(board: Board, step: Step | undefined, askedAt: number): Promise<void> {
  const route = await routeTo(board.root, board.config.share);
  const name = shownName(route.user ?? userInfo().username);
  const ref = new ClaimsRef(board, route);
  const contended = new Refusal({ kind: 'claimsContended', remote: route.remote });
  let failed: (FailedSwap & { from: Listing; since: number }) | undefined;
  let hasLost = false;
  for (let round = 1; ; round++) {
    const startedAt = Date.now();
    // Only a remote that has answered gets another round, so a silent one costs one wait. After a lost race, the item
    // that this clone would take unshared is the very one that a rival is likely to have.
    const listing = await ref.read().catch((error: unknown) => {
      throw hasLost || failed?.hasRival ? contended : error;
    });
    await withLock(board, () => noteListed(board, listing.claims));
    const unmoved = failed?.from.commit === listing.commit ? failed : undefined;
    if (unmoved && (!unmoved.hasRival || startedAt - unmoved.since > LOCKED_MS)) throw unmoved.why;
    hasLost ||= failed !== undefined && !unmoved;
    const wanted = await changeBoard(board, async () => prepare(board, name, await step?.()));
    if (!wanted) return withLock(board, () => finish(board));
    if (failed && Date.now() - askedAt > CONTENDED_MS) throw contended;
    const failure = await ref.swap(listing, wanted);
    if (!failure)
      return withLock(board, () => {
        noteListed(board, wanted);
        finish(board);
      });
    failed = { ...failure, from: listing, since: unmoved?.since ?? Date.now() };
    // Rivals get out of each other's way only by pauses that are long beside a round.
    const pause = Math.min((Date.now() - startedAt) * Math.min(2 ** round, 8), LONGEST_PAUSE_MS);
    if (failure.hasRival || hasLost) await sleep(Math.random() * pause);
  }
}

/** Gives why the remote could not be used, which is also kept for the cards. What `step` throws is passed on. */
export function exchange(board: Board, step?: Step): Promise<Explained | undefined> {
  const askedAt = Date.now();
  return withShareLock(board, async () => {
    const { trouble, triedAt } = readSharing(board);
    // Those who waited for an exchange that failed do not each wait for their own.
    if (trouble && triedAt > askedAt && triedAt <= Date.now()) return trouble.why;
    try {
      await swapUntilAgreed(board, step, askedAt);
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const why = error.code === 'unshared' ? explain(error) : undefined;
      const now = why && { why, times: (trouble?.times ?? 0) + 1 };
      await withLock(board, () => updateSharing(board, () => ({ triedAt: Date.now(), trouble: now })));
      if (why) return why;
      throw error;
    }
  });
}
