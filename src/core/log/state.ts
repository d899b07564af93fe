import type { Change } from '../changes';
import type { SentComment } from '../comments';
import type { Grant } from '../grants';
import type { Answer, Question } from '../questions';
import type { RunKind, Status } from '../states';
import type { Contract, LoggedEvent, Origin, TddMode, Tested, Verdict } from './events';

/** Who and when. */
export interface Stamp {
  by: string;
  at: string;
}

export interface OpenRun extends Stamp {
  run: string;
  for: RunKind;
}

export interface Hold extends Stamp, Grant {
  id: string;
  for: RunKind;
  reason: string;
  questions: Question[];
}

/** Its own grant is what the person allowed. */
export interface ClosedHold extends Stamp, Grant {
  hold: Hold;
  /** Missing when the hold was cancelled, or the item ended past it. */
  answers?: Answer[];
  reason: string;
}

export interface Report extends Stamp {
  run: string;
  summary: string;
  files: string[];
  origin?: Origin;
  change?: Change;
}

export interface Verification extends Stamp {
  summary: string;
  verdicts: Verdict[];
}

export interface ConflictSide extends Stamp {
  decision: string;
  what: string;
  status: Status;
}

/** What a log amounts to. Its lists are replaced, never changed in place, but for `trail` and `failures`. */
export interface ItemState {
  status: Status;
  createdAt?: string;
  /** When the status last changed. */
  movedAt?: string;
  /** As it was approved, but for a mode that an answer has granted since. */
  contract?: Contract;
  approvedTdd?: TddMode;
  /** Paths granted by "Allow and resume", beyond the contract's scope. */
  granted: string[];
  /** The marks of the secrets that the person has let the change hold. */
  allowedSecrets: string[];
  runs: OpenRun[];
  holds: Hold[];
  closedHolds: ClosedHold[];
  /** A cancelled hold keeps agents away until the person's next decision. */
  cancelledAt?: string;
  /** The run that the person stopped, until their next decision. Stored logs have claims after one, so those are legal. */
  stopped?: OpenRun;
  notes: (Stamp & { kind: 'sent back' | 'revise'; text: string })[];
  /** All that the person has sent, oldest first. */
  comments: SentComment[];
  /** The change as it was when the person last sent it back. */
  reviewed?: Change;
  planReport?: Report;
  report?: Report;
  /** Set while several runs have each reported an implementation. `report` is then any of them, or none. See rivals.ts. */
  rivals?: Report[];
  verifications: Verification[];
  red?: Tested & Stamp;
  lastTest?: Tested & Stamp;
  /** Failed runs since the person's last decision or the last report. */
  failures: (Stamp & { for: RunKind; reason: string })[];
  conflict?: ConflictSide[];
  /** Set while the last event is a person's move. */
  undoable?: { decision: string; before: ItemState };
  /** The events that made this state. */
  trail: LoggedEvent[];
}

export function initialState(): ItemState {
  return {
    status: 'submitted',
    granted: [],
    allowedSecrets: [],
    runs: [],
    holds: [],
    closedHolds: [],
    notes: [],
    comments: [],
    verifications: [],
    failures: [],
    trail: [],
  };
}

export function copyState(state: ItemState): ItemState {
  return { ...state, trail: [...state.trail], failures: [...state.failures] };
}

export function scopeOf(contract: Contract, granted: readonly string[]): string[] {
  return [...contract.scope, ...(contract.alwaysInScope ?? []), ...granted];
}

/** Whether the source stays closed until a test has failed. */
export function isTestFirst({ tdd }: Pick<Contract, 'tdd'>): boolean {
  return tdd === 'red-green' || tdd === 'auto';
}

/** In a send-back or an answer, the person may have asked for another test than the one that failed. */
export function personSpokeSinceRed({ trail }: ItemState): boolean {
  const red = trail.findLastIndex((event) => event.type === 'tested' && event.data.outcome === 'red');
  return red >= 0 && trail.slice(red).some(({ type }) => type === 'moved' || type === 'answered');
}
