// What the person is shown. The operations build these, and the webview draws them.
import type { Card } from './card';
import type { Contract, Origin, Tested } from './log/events';
import type { ClosedHold, ConflictSide, Hold, Stamp, Verification } from './log/state';
import type { Problem } from './problems';
import type { Answer } from './questions';
import type { RunKind, Status } from './states';

export interface ItemLink {
  id: string;
  /** Both are missing when there is no such item. */
  title?: string;
  status?: Status;
}

export interface Draft {
  answers: Answer[];
  reason: string;
}

export interface ApprovalSheet {
  contract: Contract;
  granted: string[];
  /** How many of today's files the scope matches. */
  matchedFiles: number;
  /** Set when the contract's command is not the project's. */
  projectTest?: string;
  /** What differs from the last approval. */
  changed: string[];
  warnings: string[];
  planSummary?: string;
}

export interface ChangedFile {
  path: string;
  kind: 'added' | 'changed' | 'deleted';
  /** Missing for a binary file, and where the change was made in another clone. */
  lines?: { added: number; removed: number };
}

export interface TestRunView extends Omit<Tested, 'run' | 'tree'> {
  at: string;
  failedTests: string[];
  /** The end of the output. Missing where the tests ran in another clone. */
  output?: string;
}

export interface Review {
  /** Missing when the item has not been reported. */
  report?: Stamp & { summary: string; origin?: Origin };
  tdd?: Contract['tdd'];
  red?: TestRunView;
  green?: TestRunView;
  /** The person's own "Run tests again". */
  recheck?: TestRunView;
  redToGreen: string[];
  uncovered: { path: string; lines: number[] }[];
  files: ChangedFile[];
  /** With inline tests: the item's change when red was recorded. */
  filesAtRed: ChangedFile[];
  /** Changed during the item's runs, outside its scope. They may be the person's own. */
  outsideFiles: ChangedFile[];
  /** Whether this clone has the files' before and after, to show and to commit. */
  hasDiff: boolean;
  callouts: { level: 'warning' | 'note'; text: string }[];
  verifications: Verification[];
  commit?: string;
}

export interface ItemDetail {
  card: Card;
  body: string;
  /** Markdown, without front matter. */
  documents: { plan?: string; testCases?: string; progress?: string };
  acceptance: string[];
  dependencies: ItemLink[];
  causedBugs: ItemLink[];
  foundBugs: ItemLink[];
  holds: (Hold & { draft?: Draft })[];
  closedHolds: ClosedHold[];
  conflict?: ConflictSide[];
  timeline: (Stamp & { person: boolean; what: string; words?: string })[];
  /** For an accepted or planned item. */
  approval?: ApprovalSheet;
  /** For an item that is in progress or done. */
  review?: Review;
  /** A blocked or failed run's change. */
  unfinished?: { files: string[]; setAside: boolean };
  testing?: TestProgress;
}

export interface TestProgress {
  startedAt: string;
  lastLine: string;
}

export interface Receipt {
  run?: string;
  item: string;
  title: string;
  for: RunKind;
  outcome: 'reported' | 'blocked' | 'failed';
  summary: string;
  at: string;
}

/** `unseen`: the hook is set up, and has not run here yet. */
export type GuardState = { id: string; name: string } & (
  { state: 'guarded'; seenAt: string } | { state: 'unseen' } | { state: 'off'; why: string; cure: string }
);

export const GUARD_LABELS: Record<GuardState['state'], string> = {
  guarded: 'guarded',
  unseen: 'hook not seen yet',
  off: 'not guarded',
};

/** A live run of this clone. */
export interface RunView {
  run: string;
  item: string;
  title: string;
  for: RunKind;
  agent: string;
  startedAt: string;
  /** Whether a hook saw its claim. */
  guarded: boolean;
  quietSince?: string;
  /** Why it has no rights for now. */
  suspended?: string;
  testing?: TestProgress;
}

/** What an agent's command changed beyond its rights. */
export interface StrayView {
  id: string;
  at: string;
  item?: string;
  command: string;
  files: ChangedFile[];
}

export interface QueueView {
  state: 'ready' | 'busy' | 'empty' | 'waiting-on-dependencies' | 'waiting-on-you' | 'paused';
  message: string;
  next: ItemLink[];
  /** Cycles and missing dependencies. */
  problems: string[];
}

/** All that is not about one card. */
export interface BoardStatus {
  problems: Problem[];
  runs: RunView[];
  strays: StrayView[];
  /** Keys in people/ that wait for one click. */
  newKeys: { key: string; name: string }[];
  queue: QueueView;
  /** Newest first. */
  receipts: Receipt[];
  guardPausedUntil?: string;
}

export interface Flow {
  /** Oldest first; `start` is a Monday, as YYYY-MM-DD. */
  weeks: { start: string; done: number }[];
  /** Means over the items that have been in each state. */
  states: { status: Status; items: number; meanMs: number; meanWaitingMs: number }[];
}
