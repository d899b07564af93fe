// An item's documents as the person had them at their last approval or Revise. The log holds only digests.
import { splitTestCases } from '../core/documents/test-cases';
import type { Item } from '../core/item';
import type { LoggedEvent } from '../core/log/events';
import type { ItemState } from '../core/log/state';
import type { ReadPart } from '../core/views/approval';
import { type Local, Records } from './local-state';

type Texts = Record<ReadPart, string>;
type PlanDecision = Extract<LoggedEvent, { type: 'approved' | 'revised' }>;

const readPlans = new Records<{ decision: string; texts: Texts }>('readPlan');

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

/** `decided` is the item's state with the decision. */
export function keepAsRead(place: Local, item: Item, decided: ItemState): void {
  const decision = lastPlanDecision(decided)?.id;
  if (decision) readPlans.write(place, { decision, texts: textsOf(item) }, item.id);
}

/** Nothing where the last decision was made in another clone, or long ago. */
export function textsAsRead(place: Local, item: Item): Texts | undefined {
  const kept = readPlans.read(place, item.id);
  return kept?.decision === lastPlanDecision(item.history.state)?.id ? kept?.texts : undefined;
}
