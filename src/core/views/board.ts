// What is shown of the board as a whole.
import { t } from '../language';
import type { Problem } from '../problems';
import type { ClaimView } from '../shared-claims';
import type { Status } from '../states';
import type { ItemLink } from './item';
import type { ChangedFile, JobProgress, TroubleView } from './review';
import type { LoggedReceipt, QueueView, RunView } from './queue';

/** `unseen`: the hook is set up, and has not run here yet. */
export type GuardState = { id: string; name: string } & (
  { state: 'guarded'; seenAt: string } | { state: 'unseen' } | { state: 'off'; why: string; cure: string }
);

export function guardLabel(state: GuardState['state']): string {
  return { guarded: t('guarded'), unseen: t('hook not seen yet'), off: t('not guarded') }[state];
}

/** What an agent's command changed beyond its rights. */
export interface StrayView {
  id: string;
  at: string;
  item?: string;
  command: string;
  /** The command ran for so long that the person may have made these changes. */
  unsure: boolean;
  files: ChangedFile[];
}

/** Something that waits for the person, besides the cards that do. Together they are Needs you. */
export type Notice =
  | ({ kind: 'stray' } & StrayView)
  | { kind: 'problem'; problem: Problem }
  /** A key in people/ that waits for one click. */
  | { kind: 'new-key'; key: string; name: string }
  /** A run that is quiet or suspended. */
  | { kind: 'stalled'; run: RunView }
  /** An item's change could not be saved or moved. */
  | { kind: 'trouble'; item: ItemLink; trouble: TroubleView }
  /** Files of a dropped item that are still in the checkout, or those of a report that was passed over. */
  | { kind: 'left-behind'; item: ItemLink; files: string[]; passedOver?: true }
  /** A clean tree cannot run `command`, even without the change of `item`. */
  | { kind: 'setup'; command: string; item: ItemLink }
  /** Another clone holds the claim on an item on which this one has worked. */
  | { kind: 'lost-claim'; item: ItemLink; claim: ClaimView }
  /** A cycle, or a dependency that is missing or dropped. */
  | { kind: 'dependency'; text: string };

/** All that is not about one card. */
export interface BoardStatus {
  notices: Notice[];
  runs: RunView[];
  /** Those that belong to no run. */
  jobs: JobProgress[];
  pool: { trees: number; free: number; bytes: number };
  queue: QueueView;
  /** Newest first. */
  receipts: LoggedReceipt[];
  guardPausedUntil?: string;
}

export interface Flow {
  /** Oldest first; `start` is a Monday, as YYYY-MM-DD. */
  weeks: { start: string; done: number }[];
  /** Means over the items that have been in each state. */
  states: { status: Status; items: number; meanMs: number; meanWaitingMs: number }[];
}
