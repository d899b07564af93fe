import { apply } from './log/apply';
import { initialState } from './log/state';
import type { ItemState } from './log/state';
import type { Status } from './states';
import type { Flow } from './views/board';

const WEEKS = 12;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const OPEN_STATUSES: Status[] = ['submitted', 'accepted', 'planned', 'in-progress'];

function waitsForPerson({ status, holds, cancelledAt, stopped, planReport, report }: ItemState): boolean {
  return status === 'submitted' || Boolean(holds.length || cancelledAt || stopped || planReport || report);
}

/** In UTC. */
function mondayOf(ms: number): string {
  const day = new Date(ms);
  day.setUTCDate(day.getUTCDate() - ((day.getUTCDay() + 6) % 7));
  return day.toISOString().slice(0, 10);
}

/** Adds up items one at a time, so that no more than one log is in memory. */
export class FlowTally {
  private readonly done = new Map<string, number>();
  private readonly states = OPEN_STATUSES.map((status) => ({ status, items: 0, ms: 0, waitingMs: 0 }));

  constructor(private readonly now: number) {}

  add({ trail, status, movedAt }: ItemState): void {
    const replayed = initialState();
    const visited = new Set<Status>();
    for (const [index, event] of trail.entries()) {
      apply(replayed, event);
      const tally = this.states.find((state) => state.status === replayed.status);
      if (!tally) continue;
      const following = trail[index + 1];
      const ms = Math.max(0, (following ? Date.parse(following.at) : this.now) - Date.parse(event.at));
      if (!visited.has(tally.status)) tally.items++;
      visited.add(tally.status);
      tally.ms += ms;
      if (waitsForPerson(replayed)) tally.waitingMs += ms;
    }
    const week = status === 'done' && movedAt && mondayOf(Date.parse(movedAt));
    if (week) this.done.set(week, (this.done.get(week) ?? 0) + 1);
  }

  flow(): Flow {
    const starts = Array.from({ length: WEEKS }, (_, index) => mondayOf(this.now - (WEEKS - 1 - index) * WEEK_MS));
    return {
      weeks: starts.map((start) => ({ start, done: this.done.get(start) ?? 0 })),
      states: this.states.map(({ status, items, ms, waitingMs }) => ({
        status,
        items,
        meanMs: ms / (items || 1),
        meanWaitingMs: waitingMs / (items || 1),
      })),
    };
  }
}
