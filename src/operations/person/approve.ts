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
import { derive, sealDecisions, writeItemFile } from '../../store/item-writer';
import { keepAsRead } from '../../store/read-plans';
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

/** The next approval shows what has changed since this decision. */
async function decideOnPlan(board: Board, person: Person, item: Item, decisions: Decision[]): Promise<Undoable[]> {
  const made = await decide(board, person, item, ...decisions);
  derive(board, () => keepAsRead(board, person, item, requireItem(board, item.id).history.state));
  return made;
}

/** A submitted item is approved only where its file proposes `planned`, which accepts it too. */
function acceptingFirst(item: Item): Decision[] {
  return item.history.state.status === 'submitted' && mirrorOf(item).proposal === 'planned' ? [ACCEPT] : [];
}

export function approve(board: Board, person: Person, seen: Seen, tdd?: TddMode): Promise<Undoable[]> {
  return changeBoard(board, () => {
    const item = requireSeen(board, seen);
    const planText = planWithMode(board, item, tdd);
    const chosen = planText ? { ...item, plan: readPlan(planText) } : item;
    const decisions = [...acceptingFirst(item), approvalOf(board, chosen)];
    if (planText) {
      // An approval that is refused leaves plan.md as it is.
      const refusal = whyNot(item.history.state, decisions[0]!);
      if (refusal) throw refusal;
      writeItemFile(board, item.id, PLAN_FILE, planText);
    }
    return decideOnPlan(board, person, chosen, decisions);
  });
}

/** For an item that the person has just written. It is accepted first, if it is not yet. Needs the board's lock. */
export function approveItem(board: Board, person: Person, item: Item): Promise<Undoable[]> {
  const accepting = item.history.state.status === 'submitted' ? [ACCEPT] : [];
  return decideOnPlan(board, person, item, [...accepting, approvalOf(board, item)]);
}

/** Approves every card, or none if one of them cannot be. */
export function approveTogether(board: Board, person: Person, cards: readonly Seen[]): Promise<Undoable[]> {
  return changeBoard(board, async () => {
    const items = new Map(cards.map((seen) => requireSeen(board, seen)).map((item) => [item.id, item]));
    const approvals = [...items.values()].map((item) => {
      const decisions = [...acceptingFirst(item), approvalOf(board, item)];
      // Sealing records nothing, and meets every refusal that recording would.
      sealDecisions(board, item, person, decisions);
      return { item, decisions };
    });
    const made: Undoable[] = [];
    for (const { item, decisions } of approvals) made.push(...(await decideOnPlan(board, person, item, decisions)));
    return made;
  });
}

export async function revise(board: Board, person: Person, seen: Seen, note: string): Promise<void> {
  if (!note.trim()) throw new Refusal({ kind: 'emptyNote' });
  await changeBoard(board, () =>
    decideOnPlan(board, person, requireSeen(board, seen), [{ type: 'revised', data: { note } }]),
  );
}

/** Lets a planner go on after the person has cancelled its hold. Their reason for that is its note. */
export async function planAgain(board: Board, person: Person, seen: Seen): Promise<void> {
  const reason = requireSeen(board, seen).history.state.closedHolds.at(-1)?.reason.trim();
  await revise(board, person, seen, reason || 'Go on without answers to the cancelled questions.');
}

/** One line of text becomes an item that is already planned. */
export function quickChange(board: Board, person: Person, title: string, tdd: 'green' | 'none'): Promise<string> {
  return changeBoard(board, async () => {
    const documents = { [PLAN_FILE]: withFrontMatter({ scope: ['**'], tdd }, '') };
    const item = requireItem(
      board,
      addItem(board, { kind: 'person', name: person.name }, { title, type: 'requirement', documents }),
    );
    await approveItem(board, person, item);
    return item.id;
  });
}
