// An item's documents as the person had them at their last approval or Revise. The log holds only digests.
import { splitTestCases } from '../core/documents/test-cases';
import { canonical, sha256 } from '../core/hash';
import type { Item } from '../core/item';
import type { LoggedEvent, Seal } from '../core/log/events';
import type { ItemState } from '../core/log/state';
import type { ReadPart } from '../core/views/approval';
import type { Board } from './board';
import { Records } from './local-state';
import { type Person, verifies } from './seals';

type Texts = Record<ReadPart, string>;
type PlanDecision = Extract<LoggedEvent, { type: 'approved' | 'revised' }>;

const readPlans = new Records<{ decision: string; texts: Texts; seal: Seal }>('readPlan');

/** Of a list, so that it is never an event's id. */
function idOf(decision: string, texts: Texts): string {
  return sha256(canonical([decision, texts]));
}

export function lastPlanDecision({ trail }: ItemState): PlanDecision | undefined {
  return trail.findLast((event): event is PlanDecision => event.type === 'approved' || event.type === 'revised');
}

export function textsOf({ file, plan, testCases }: Item): Texts {
  const settings = Object.entries({ tdd: plan.tdd, test: plan.test }).filter(([, value]) => value);
  return {
    description: `${file.title}\n\n${file.body}`,
    plan: plan.body,
    settings: [...(plan.scope ?? []).map((glob) => ['scope', glob]), ...settings]
      .map((pair) => pair.join(': '))
      .join('\n'),
    testCases: splitTestCases(testCases).approved,
  };
}

/** `decided` is the item's state with the decision. The copy is sealed, or a script could hide a change from the diff. */
export function keepAsRead(board: Board, person: Person, item: Item, decided: ItemState): void {
  const decision = lastPlanDecision(decided)?.id;
  const texts = textsOf(item);
  if (decision) readPlans.write(board, { decision, texts, seal: person.seal(idOf(decision, texts)) }, item.id);
}

/** Nothing where the last decision was made in another clone, or long ago, or the copy is not as it was sealed. */
export function textsAsRead(board: Board, item: Item): Texts | undefined {
  const kept = readPlans.read(board, item.id);
  if (!kept || kept.decision !== lastPlanDecision(item.history.state)?.id) return undefined;
  const { decision, texts, seal } = kept;
  return board.trustedKeys.includes(seal.key) && verifies(idOf(decision, texts), seal) ? texts : undefined;
}
