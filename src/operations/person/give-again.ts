import type { Decision } from '../../core/log/events';
import { Refusal } from '../../core/refusal';
import { lookElsewhere } from '../../runs/branches/look';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { elsewhereOf, recallBranches } from '../../store/elsewhere';
import { liveLease } from '../../store/leases';
import type { Person } from '../../store/seals';
import { decide, requireSeen, type Seen } from './decide';

/** Disregards the report or confirmation on another branch that the card showed, so that agents may have the item. */
export async function giveAgain(board: Board, person: Person, seen: Seen & { event: string }): Promise<void> {
  await lookElsewhere(board);
  await changeBoard(board, () => {
    const item = requireSeen(board, seen);
    const elsewhere = elsewhereOf(board, item);
    if (elsewhere?.event !== seen.event) throw new Refusal({ kind: 'notElsewhere' });
    const known = recallBranches(board).byItem.get(item.id) ?? [];
    // Another clone may have seen only the report that this confirmation followed.
    const past = known.filter(({ stands }) => !stands).map(({ event }) => event);
    // A claim that was committed before the branches parted is still open here.
    const ended = item.history.state.runs.filter(
      ({ run }) => known.some((finish) => finish.run === run) && !liveLease(board, run),
    );
    return decide(board, person, item, ...ended.map(({ run }): Decision => ({ type: 'stopped', data: { run } })), {
      type: 'disregarded',
      data: { events: [elsewhere.event, ...past], branch: elsewhere.branch },
    });
  });
}
