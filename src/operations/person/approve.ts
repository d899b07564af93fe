import { draftContract } from '../../core/contract';
import { withField, withFrontMatter } from '../../core/documents/front-matter';
import { readPlan } from '../../core/documents/plan';
import { mirrorOf } from '../../core/item';
import type { Item } from '../../core/item';
import { PLAN_FILE } from '../../core/item-files';
import type { Decision, TddMode } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { refusalFor } from '../../core/problems';
import { Refusal } from '../../core/refusal';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { writeItemFile } from '../../store/item-writer';
import type { Person } from '../../store/seals';
import { addItem } from '../new-item';
import { changeBoard } from '../../runs/transaction';
import { decide, requireSeen } from './decide';
import type { Seen, Undoable } from './decide';

const ACCEPT: Decision = { type: 'moved', data: { to: 'accepted' } };

function approvalOf(board: Board, item: Item): Decision {
  if (item.unreadableDocument) throw refusalFor(item.unreadableDocument, item.id);
  const contract = draftContract(item, board.config);
  if (contract.tdd !== 'none' && !contract.test) throw new Refusal({ kind: 'noTestCommand', tdd: contract.tdd });
  return { type: 'approved', data: { contract } };
}

/** The text of plan.md with the person's choice of mode, unless the files give that mode already. */
function planWithMode(board: Board, item: Item, tdd: TddMode | undefined): string | undefined {
  if (!tdd || item.unreadableDocument || tdd === draftContract(item, board.config).tdd) return undefined;
  return withField(item.texts.plan ?? '', 'tdd', tdd);
}

/** Approving a submitted item whose file proposes `planned` accepts it too. */
export function approve(board: Board, person: Person, seen: Seen, tdd?: TddMode): Promise<Undoable[]> {
  return changeBoard(board, () => {
    const item = requireSeen(board, seen);
    const skipping = item.history.state.status === 'submitted' && mirrorOf(item).proposal === 'planned';
    const planText = planWithMode(board, item, tdd);
    const approval = approvalOf(board, planText ? { ...item, plan: readPlan(planText) } : item);
    if (planText) {
      // An approval that is refused leaves plan.md as it is.
      const refusal = whyNot(item.history.state, skipping ? ACCEPT : approval);
      if (refusal) throw refusal;
      writeItemFile(board, item.id, PLAN_FILE, planText);
    }
    return decide(board, person, item, ...(skipping ? [ACCEPT] : []), approval);
  });
}

export async function revise(board: Board, person: Person, seen: Seen, note: string): Promise<void> {
  if (!note.trim()) throw new Refusal({ kind: 'emptyNote' });
  await changeBoard(board, () => decide(board, person, requireSeen(board, seen), { type: 'revised', data: { note } }));
}

/** One line of text becomes an item that is already planned. */
export function quickChange(board: Board, person: Person, title: string, tdd: 'green' | 'none'): Promise<string> {
  return changeBoard(board, async () => {
    const documents = { [PLAN_FILE]: withFrontMatter({ scope: ['**'], tdd }, '') };
    const item = requireItem(
      board,
      addItem(board, { kind: 'person', name: person.name }, { title, type: 'requirement', documents }),
    );
    await decide(board, person, item, ACCEPT, approvalOf(board, item));
    return item.id;
  });
}
