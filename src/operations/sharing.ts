// Shared claims, for those who only look: the editor and Doctor.
import { plural, sentences, t } from '../core/language';
import { Refusal } from '../core/refusal';
import { ClaimsRef, claimsRef } from '../git/claims-ref';
import { pushAddress, routeTo } from '../git/unattended';
import { ownClaimViews } from '../runs/sharing/standing';
import type { Board } from '../store/board';

export { keepShared } from '../runs/sharing/sharing';
export { claimViews } from '../runs/sharing/standing';

/** It reads the remote and pushes nothing, so only a claim that was refused shows that the remote refuses the ref. */
export async function trySharing(board: Board): Promise<string> {
  const remote = board.config.share;
  const route = await routeTo(board.root, remote);
  const { claims } = await new ClaimsRef(board, route).read();
  const behind = ownClaimViews(board).filter(({ state }) => state === 'unshared' || state === 'leaving');
  const trouble = behind[0]?.trouble;
  const isOfPushing = ['remoteRefuses', 'remoteLocked', 'remoteWantsSignIn'].includes(trouble?.wordedFrom?.kind ?? '');
  if (trouble && isOfPushing) throw new Refusal({ kind: 'relayed', words: trouble });
  const where = [claimsRef(board), await pushAddress(board.root, remote)];
  return sentences(
    plural(
      claims.filter(({ done }) => !done).length,
      '{1} on {2} lists {0} claim.',
      '{1} on {2} lists {0} claims.',
      ...where,
    ),
    behind.length > 0 && t('Still unshared: {0}.', behind.map(({ item }) => item).join(', ')),
  );
}
