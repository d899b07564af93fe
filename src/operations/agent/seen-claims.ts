// Settings can only say that a host should run the guard. A claim shows whether it does: the hook notes each one first.
import { spelledAsId } from '../../core/ids';
import type { RunKind } from '../../core/states';
import { type PendingClaim, pendingClaims } from '../../store/chats';
import { noteMiss } from '../../store/sightings';
import type { Call } from '../tool';

/** A claim may wait for the person's yes, while the chat's other calls go on. */
const UNANSWERED_LASTS_MS = 12 * 60 * 60_000;

interface Asked {
  id?: string;
  for: RunKind;
  run?: string;
}

/** The hook's notes that may be of this claim. */
function notesOf({ board }: Call, asked: Asked): PendingClaim[] {
  const same = (noted?: string, given?: string): boolean =>
    (noted && spelledAsId(noted)) === (given && spelledAsId(given));
  const fits = ({ id, run, for: kind, answered, at }: PendingClaim): boolean =>
    !answered &&
    Date.now() - at < UNANSWERED_LASTS_MS &&
    same(id, asked.id) &&
    same(run, asked.run) &&
    kind === asked.for;
  return pendingClaims.all(board).filter(fits);
}

/** Gives the hook's note of this claim, if there is just one. */
export function requireSeen(call: Call, asked: Asked): PendingClaim | undefined {
  if (!call.host) return undefined;
  const [note, another] = notesOf(call, asked);
  if (note) return another ? undefined : note;
  noteMiss(call.board, call.host.id);
  const refusal = call.refuseUnguarded?.();
  if (refusal) throw refusal;
  return undefined;
}

/** A refusal may name the run that is in the way, which the hook must not take for one that was granted. */
export function noteRefused(call: Call, asked: Asked): void {
  for (const note of notesOf(call, asked)) pendingClaims.write(call.board, { ...note, refused: true }, note.chat);
}
