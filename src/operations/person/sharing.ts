// Turning shared claims on, and what only the person may do with one.
import { isRemoteName } from '../../core/documents/config';
import { type Explained, Refusal } from '../../core/refusal';
import { type Claimed, isSame } from '../../core/shared-claims';
import { claimsRef } from '../../git/claims-ref';
import { pushAddress, remoteNames } from '../../git/unattended';
import { entryForWork, newOwnClaim, ownClaims } from '../../runs/sharing/holding';
import { exchange, shareNews } from '../../runs/sharing/sharing';
import { changeBoard } from '../../runs/transaction';
import { type Board, openBoard } from '../../store/board';
import { requireItem } from '../../store/item';
import { liveLease } from '../../store/leases';
import { withLock } from '../../store/lock';
import type { Person } from '../../store/seals';
import { readSharing, updateSharing } from '../../store/sharing';
import { changeSetting } from '../setup';
import { decide, requireDecidable } from './decide';

export interface Destination {
  remote: string;
  address: string;
  ref: string;
}

/** The claim that the person was looking at. */
export interface SeenClaim {
  id: string;
  claim: string;
}

export async function destinations(board: Board): Promise<Destination[]> {
  const found = (await remoteNames(board.root))
    .filter(isRemoteName)
    .map(async (remote) => ({ remote, address: await pushAddress(board.root, remote), ref: claimsRef(board) }));
  if (!found.length) throw new Refusal({ kind: 'noRemotes' });
  return Promise.all(found);
}

/** Gives why the remote cannot be used just now, if it cannot. Sharing is on all the same. */
export async function startSharing(board: Board, { remote, address }: Destination): Promise<Explained | undefined> {
  if ((await pushAddress(board.root, remote)) !== address) throw new Refusal({ kind: 'remoteChanged', remote });
  await changeBoard(board, () => changeSetting(board, 'share', remote));
  return exchange(openBoard(board, board.trustedKeys));
}

/** A run that came with a pull would keep this clone's agents out, whoever holds the claim. Needs the board's lock. */
async function endOthersRun(board: Board, person: Person, { item: id, for: kind }: Claimed): Promise<void> {
  const open = requireItem(board, id).history.state.runs.find((one) => one.for === kind && !liveLease(board, one.run));
  if (!open) return;
  const data = { run: open.run };
  await decide(board, person, requireDecidable(board, id), { type: 'stopped', data }, { type: 'requeued', data });
}

/** It needs the remote: a claim that is taken over in this clone alone would only be a clash. */
export async function takeOverClaim(board: Board, person: Person, seen: SeenClaim): Promise<void> {
  const { id: item } = requireItem(board, seen.id);
  const changed = new Refusal({ kind: 'claimChanged', item });
  const theirs = readSharing(board).listed.find((claim) => claim.id === seen.claim && claim.item === item);
  if (!board.config.share || !theirs) throw changed;
  const fresh = newOwnClaim(theirs);
  let ownId = fresh.claim.id;
  const take = async (): Promise<string> => {
    updateSharing(board, (sharing) => {
      const own = ownClaims(board, sharing);
      const known = own.find(({ claim }) => isSame(claim, theirs));
      ownId = known?.claim.id ?? ownId;
      const now = sharing.listed.find((claim) => isSame(claim, theirs));
      const isAsSeen = now?.id === theirs.id && now.done?.event === theirs.done?.event;
      if (now && !isAsSeen && now.id !== ownId) throw changed;
      const goesOn = known?.run && entryForWork(board, known) ? known : { ...fresh, kept: true as const };
      const taken = { ...goesOn, claim: { ...fresh.claim, id: ownId }, letGo: undefined };
      return { own: [...own.filter((one) => one !== known), taken] };
    });
    return theirs.id;
  };
  try {
    const trouble = await exchange(board, take);
    if (trouble) throw new Refusal({ kind: 'relayed', words: trouble });
  } catch (error) {
    await withLock(board, () =>
      updateSharing(board, ({ own }) => ({
        own: own.map((one) => (one.claim.id === ownId ? { ...one, kept: undefined } : one)),
      })),
    );
    throw error;
  }
  await changeBoard(board, () => endOthersRun(board, person, theirs));
}

/** Lets other clones have the item, or gives way to the one that has it. The work in this clone is kept. */
export async function letGoOfClaim(board: Board, id: string): Promise<void> {
  const { id: item } = requireItem(board, id);
  if (!board.config.share) throw new Refusal({ kind: 'claimChanged', item });
  await changeBoard(board, () =>
    updateSharing(board, (sharing) => ({
      own: ownClaims(board, sharing).map((one) => (one.claim.item === item ? { ...one, letGo: true } : one)),
    })),
  );
  await shareNews(board);
}
