// Settings can only say that a host should run the guard. A claim shows whether it does: the hook notes each one first.
import { spelledAsId } from '../../core/ids';
import type { RunKind } from '../../core/states';
import { type PendingClaim, pendingClaims } from '../../store/chats';
import { noteMiss } from '../../store/sightings';
import type { Call } from '../tool';

/** A claim may wait for the person's yes, while the chat's other calls go on. */
const UNANSWERED_LASTS_MS = 12 * 60 * 60_000;

export function requireSeen(call: Call, asked: { id?: string; for: RunKind; run?: string }): void {
  const { board, host } = call;
  const same = (noted?: string, given?: string): boolean =>
    (noted && spelledAsId(noted)) === (given && spelledAsId(given));
  const isThisOne = ({ id, run, for: kind, answered, at }: PendingClaim): boolean =>
    !answered &&
    Date.now() - at < UNANSWERED_LASTS_MS &&
    same(id, asked.id) &&
    same(run, asked.run) &&
    kind === asked.for;
  if (!host || pendingClaims(board).some(isThisOne)) return;
  noteMiss(board, host.id);
  const refusal = call.refuseUnguarded?.();
  if (refusal) throw refusal;
}
