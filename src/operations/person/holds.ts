import type { Grant } from '../../core/grants';
import type { Item } from '../../core/item';
import type { DataOf } from '../../core/log/events';
import type { Hold } from '../../core/log/state';
import { Refusal } from '../../core/refusal';
import type { Draft } from '../../core/views/item';
import type { Board } from '../../store/board';
import { writeDraft } from '../../store/drafts';
import { requireItem } from '../../store/item';
import { derive } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { changeBoard } from '../../runs/transaction';
import { writeProgress } from '../../runs/progress';
import { decide, requireSeen } from './decide';
import type { Seen } from './decide';

function requireHold(item: Item, id: string): Hold {
  const hold = item.history.state.holds.find((open) => open.id === id);
  if (!hold) throw new Refusal({ kind: 'holdClosed' });
  return hold;
}

/** A draft stays in this clone, and no agent is given it. One that comes after the answer is dropped. */
export function saveDraft(board: Board, id: string, holdId: string, { answers, reason }: Draft): void {
  const hold = requireItem(board, id).history.state.holds.find((open) => open.id === holdId);
  if (hold) writeDraft(board, hold, { answers, reason });
}

function closeHold(
  board: Board,
  seen: Seen,
  holdId: string,
  close: (item: Item, hold: Hold) => Promise<unknown>,
): Promise<Hold> {
  return changeBoard(board, async () => {
    const item = requireSeen(board, seen);
    const hold = requireHold(item, holdId);
    await close(item, hold);
    writeDraft(board, hold, undefined);
    derive(board, () => writeProgress(board, requireItem(board, item.id)));
    return hold;
  });
}

function granting({ paths, tdd, secrets = [] }: Grant): Pick<DataOf<'answered'>, keyof Grant> {
  return { paths, ...(tdd && { tdd }), ...(secrets.length > 0 && { secrets: secrets.map(({ mark }) => mark) }) };
}

/** `allow` grants all that the hold asks for. */
export function answerHold(
  board: Board,
  person: Person,
  given: Seen & Draft & { hold: string; allow: boolean },
): Promise<Hold> {
  const { answers, reason, allow } = given;
  return closeHold(board, given, given.hold, (item, hold) =>
    decide(board, person, item, {
      type: 'answered',
      data: { hold: hold.id, answers, reason, ...granting(allow ? hold : { paths: [] }) },
    }),
  );
}

export function cancelHold(
  board: Board,
  person: Person,
  given: Seen & { hold: string; reason: string },
): Promise<Hold> {
  return closeHold(board, given, given.hold, (item, hold) =>
    decide(board, person, item, { type: 'cancelled', data: { hold: hold.id, reason: given.reason } }),
  );
}
