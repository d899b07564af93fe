// A state is the state at the latest decision, plus the agent events that came after it. So a decision beats whatever
// was concurrent with it, and clocks decide nothing.
import { canonical } from '../hash';
import { LIMITS } from '../limits';
import { groupBy } from '../lists';
import { Refusal } from '../refusal';
import { apply } from './apply';
import { describeEvent } from './describe';
import { isDecision } from './events';
import type { LoggedEvent } from './events';
import { ancestorIds, descendants, latest } from './graph';
import { whyNot } from './legality';
import { copyState, initialState } from './state';
import type { ItemState } from './state';

/** What two decisions must share to agree. Reasons may differ. */
function meaning(decision: LoggedEvent): string {
  if (decision.type === 'moved') return decision.data.to;
  if (decision.type === 'disregarded') return decision.type;
  return canonical([decision.type, { ...decision.data, reason: undefined }]);
}

function followsDirectly(entry: LoggedEvent, previous: LoggedEvent | undefined): boolean {
  return previous ? entry.parents.length === 1 && entry.parents[0] === previous.id : !entry.parents.length;
}

class Fold {
  readonly legal = new Set<LoggedEvent>();
  private readonly atDecision = new Map<LoggedEvent, ItemState>();

  constructor(
    private readonly ordered: readonly LoggedEvent[],
    private readonly mayAct: (entry: LoggedEvent) => boolean,
  ) {}

  run(): ItemState {
    const branches = this.ordered.filter((entry, index) => !followsDirectly(entry, this.ordered[index - 1])).length;
    if (branches > LIMITS.logBranches) throw new Refusal({ kind: 'tooManyBranches', limit: LIMITS.logBranches });
    let state = initialState();
    for (const [index, entry] of this.ordered.entries()) {
      if (!followsDirectly(entry, this.ordered[index - 1])) state = this.stateOf(this.before(entry));
      if (entry.type === 'aside' || !this.mayAct(entry) || whyNot(state, entry)) continue;
      this.legal.add(entry);
      if (entry.type === 'settled') {
        const kept = this.ordered.filter((other) => other.id === entry.data.keep);
        state = this.stateAfter(kept, this.before(entry));
      }
      apply(state, entry);
      if (branches && isDecision(entry)) this.atDecision.set(entry, copyState(state));
    }
    return branches ? this.stateOf(this.ordered) : state;
  }

  private before(entry: LoggedEvent): LoggedEvent[] {
    const ids = ancestorIds(this.ordered, [entry]);
    return this.ordered.filter((other) => ids.has(other.id));
  }

  /** `agreeing` are decisions with one meaning; none means that nothing has been decided yet. */
  private stateAfter(agreeing: readonly LoggedEvent[], events: readonly LoggedEvent[]): ItemState {
    const decided = agreeing[0] && this.atDecision.get(agreeing[0]);
    const state = decided ? copyState(decided) : initialState();
    // Two people may each have sent it back, and the worker gets the comments of both.
    for (const comment of agreeing.slice(1).flatMap((other) => this.atDecision.get(other)?.comments ?? [])) {
      if (!state.comments.some(({ id }) => id === comment.id)) state.comments = [...state.comments, comment];
    }
    for (const entry of decided ? descendants(events, agreeing) : events) {
      if (this.legal.has(entry) && !isDecision(entry)) apply(state, entry);
    }
    return state;
  }

  private stateOf(events: readonly LoggedEvent[]): ItemState {
    const decisions = events.filter((entry) => this.legal.has(entry) && isDecision(entry));
    const tips = latest(events, decisions);
    const standing = tips.filter((tip) => !isOvertaken(tip, tips, decisions, events));
    const [first = [], ...others] = groupBy(standing.length ? standing : tips, meaning).values();
    const state = this.stateAfter(first, events);
    if (!others.length) return state;
    state.conflict = [first, ...others].flatMap((side) =>
      side.slice(0, 1).map((tip) => ({
        decision: tip.id,
        by: tip.actor.name,
        at: tip.at,
        what: describeEvent(tip).what,
        status: this.stateAfter([tip], events).status,
      })),
    );
    return state;
  }
}

/** Another clone made the same decision, and has since gone further. */
function isOvertaken(
  tip: LoggedEvent,
  tips: LoggedEvent[],
  decisions: LoggedEvent[],
  events: readonly LoggedEvent[],
): boolean {
  if (tips.length < 2) return false;
  const own = ancestorIds(events, [tip]);
  const elsewhere = decisions.filter((other) => !own.has(other.id) && !tips.includes(other));
  return elsewhere.some((other) => meaning(other) === meaning(tip));
}

/** `mayAct` says whether an event has the seal that it needs. `legal` are those that had, and fitted where they stood. */
export function fold(
  ordered: readonly LoggedEvent[],
  mayAct: (entry: LoggedEvent) => boolean,
): { state: ItemState; legal: Set<LoggedEvent> } {
  const folding = new Fold(ordered, mayAct);
  return { state: folding.run(), legal: folding.legal };
}
