// How the shared claims stand, from what the clone last read. Nothing here uses the network.
import type { Cards } from '../../core/queue';
import { explained, Refusal } from '../../core/refusal';
import { type ClaimView, differ, isAtStage, isSame, SHARED_KINDS, type SharedClaim } from '../../core/shared-claims';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { type OwnClaim, readSharing, type Sharing } from '../../store/sharing';
import { entryOf, isOutlived, keepsOut, ownClaims, wantedList } from './holding';

/** Of an item's two claims, the one to implement comes last, as it is the later news. */
function othersIn({ listed, own }: Sharing): SharedClaim[] {
  const others = listed.filter(({ id }) => !own.some(({ claim }) => claim.id === id));
  return SHARED_KINDS.flatMap((kind) => others.filter((claim) => claim.for === kind));
}

function viewOf({ done, ...claim }: SharedClaim, remote: string, state?: ClaimView['state']): ClaimView {
  return { ...claim, remote, state: state ?? (done ? 'finished' : 'theirs') };
}

/** Tells for any item why another clone's claim keeps it from such a run. */
export function claimsElsewhere(board: Board, kind: RunKind): (item: string) => Refusal | undefined {
  const others = board.config.share ? othersIn(readSharing(board)) : [];
  const items = new Set(others.map((claim) => claim.item));
  return (item) => {
    const claim = items.has(item) && others.findLast((one) => one.item === item && keepsOut(board, one, kind));
    return claim ? new Refusal({ kind: 'claimedElsewhere', claim: viewOf(claim, board.config.share) }) : undefined;
  };
}

function ownView(board: Board, sharing: Sharing, own: OwnClaim): ClaimView | undefined {
  const { remote } = sharing;
  const entry = entryOf(board, own);
  const listed = sharing.listed.find((claim) => isSame(claim, own.claim));
  const isListed = listed?.id === own.claim.id;
  if (!entry || entry.done)
    return (isListed ? !listed.done : own.sent) ? viewOf(own.claim, remote, 'leaving') : undefined;
  if (isListed) return viewOf(listed, remote, 'ours');
  // A claim that is still racing has neither failed nor lost anything.
  if (!own.run && !own.kept) return undefined;
  if (listed && !isOutlived(board, listed)) return viewOf(listed, remote, own.shared ? 'taken' : 'clash');
  return viewOf(own.claim, remote, 'unshared');
}

/** This clone's claims, with those that it has lost. */
export function ownClaimViews(board: Board): ClaimView[] {
  if (!board.config.share) return [];
  const sharing = readSharing(board);
  return ownClaims(board, sharing).flatMap((own) => {
    const view = ownView(board, sharing, own);
    const wasCut = own.sent && !own.reservations.length;
    const cut = wasCut ? explained({ kind: 'shareCutShort', remote: sharing.remote }) : undefined;
    return view ? { ...view, trouble: sharing.trouble?.why ?? cut } : [];
  });
}

/** By item. Another clone's claim is left out where the item is past the stage that it is for. */
export function claimViews(board: Board, all: Pick<Cards, 'card'>): Map<string, ClaimView> {
  if (!board.config.share) return new Map();
  const sharing = readSharing(board);
  const others = othersIn(sharing).flatMap((claim) => {
    const status = all.card(claim.item)?.status;
    const bears = status && SHARED_KINDS.some((kind) => isAtStage(kind, status) && keepsOut(board, claim, kind));
    return bears ? { ...viewOf(claim, sharing.remote), trouble: sharing.trouble?.why } : [];
  });
  const own = ownClaimViews(board);
  const isLeaving = ({ state }: ClaimView): boolean => state === 'leaving';
  const leastTellingFirst = [...own.filter(isLeaving), ...others, ...own.filter((view) => !isLeaving(view))];
  return new Map(leastTellingFirst.map((view) => [view.item, view]));
}

/** Whether the remote lacks something that this clone has to say. */
export function hasNews(board: Board): boolean {
  const sharing = readSharing(board);
  const own = ownClaims(board, sharing);
  return own.some(({ sent }) => sent) || differ(sharing.listed, wantedList(board, sharing.listed, own));
}
