// What the person is shown. The operations build these, and the webview draws them.
import type { Card } from './card';
import type { Callout } from './findings/findings';
import type { Contract, Origin, Tested, Verdict } from './log/events';
import type { ClosedHold, ConflictSide, Hold, Stamp, Verification } from './log/state';
import type { Problem } from './problems';
import type { CriterionProof } from './proof';
import type { Answer } from './questions';
import type { RefusalJson } from './refusal';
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
  /** Those that the person can choose, each with the warnings that the sheet has under it. */
  modes: { tdd: Contract['tdd']; warnings: string[] }[];
  planSummary?: string;
}

export interface ChangedFile {
  path: string;
  kind: 'added' | 'changed' | 'deleted' | 'renamed';
  /** The former path of a renamed file. */
  from?: string;
  /** Missing for a binary file, and where the change was made in another clone. */
  lines?: { added: number; removed: number };
}

/** Why a file that has changed is not part of an item's change. */
export type WhyBeside =
  /** The person changed it during a run. */
  | 'person'
  /** It changed while a slow command ran, by that command or by the person. */
  | 'unsure'
  /** It is outside the scope, and a command may have changed it. */
  | 'outside'
  /** It appeared while the tests ran. */
  | 'litter'
  | 'left-out'
  /** It is part of the change, and has been edited in the checkout since. */
  | 'edited'
  /** The person changed it in the tree of Try it. */
  | 'tried'
  /** It was uncommitted before the run, and the change may need it. */
  | 'uncommitted';

export const DIFF_KINDS = ['files', 'filesAtRed', 'beside', 'sinceRebuilt'] as const;
export type DiffKind = (typeof DIFF_KINDS)[number];

/** An item whose change another was made on top of, and that has not landed. */
export interface Beneath {
  id: string;
  /** `uncommitted`: it is done, and its change is not committed. */
  state: 'reported' | 'sent-back' | 'dropped' | 'uncommitted';
}

/** A change that this clone holds, and that has not landed. */
export interface ChangeView {
  /** Names the change. Confirm done carries it, so that no other is landed. */
  head: string;
  ref: string;
  files: string[];
  /** Those of `files` that lie in the person's checkout. */
  inCheckout: string[];
  /** Another worktree in which it lies. */
  folder?: string;
  /** A run is at work on it. */
  live: boolean;
  /** Its last run was blocked or failed. */
  unfinished: boolean;
  /** The person has chosen to leave its files where they are. */
  stays: boolean;
  /** Files that hold somebody else's edit too, which land only with `anyway`. */
  mixed: string[];
  /** What it was made on top of. It lands after those. */
  standsOn: Beneath[];
  /** The items that were made beside it or on top of it, and have not landed. */
  neededBy: string[];
  /** What its commit would say. */
  message: string;
  /** Where Put on a branch put it. */
  branch?: string;
  trouble?: TroubleView;
}

export interface TroubleView extends RefusalJson {
  doing: 'save' | 'move' | 'land';
  at: string;
}

export interface TestRunView extends Omit<Tested, 'run' | 'tree'> {
  at: string;
  failedTests: string[];
  /** The end of the output. Missing where the tests ran in another clone. */
  output?: string;
}

/** One question of the proof, and what came of it. */
export interface ProofRow {
  row: 'passes' | 'needs-change' | 'old-tests' | 'luck' | 'mutation' | 'criteria' | 'dodges' | 'leaks';
  question: string;
  /** `open`: it could not be found out. */
  state: 'proven' | 'look' | 'open';
  answer: string;
}

export interface Review {
  /** The line that it opens with, such as "Proven" or "2 things to look at". */
  verdict: { state: 'proven' | 'look' | 'open'; text: string };
  /** Those that the contract's mode asks. Empty without a proof of this very change. */
  rows: ProofRow[];
  criteria: CriterionProof[];
  /** The proof is missing, cut short or of another change, and this clone can run it. */
  provable: boolean;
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
  /** Not part of the change. The person can take each one in. */
  beside: (ChangedFile & { why: WhyBeside })[];
  /** Whether this clone has the files' before and after, to show and to commit. */
  hasDiff: boolean;
  callouts: Callout[];
  /** The end of what the checks printed, where they keep the change from landing. */
  checkOutput?: string;
  /** Set once the change has been made again, since what it stood on changed. `files` differ from its first report. */
  rebuilt?: { text: string; files: ChangedFile[] };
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
  change?: ChangeView;
  testing?: JobProgress;
}

export interface JobProgress {
  item: string;
  /** Installing a tree's dependencies, running the tests, proving a change, or checking what a landing would commit. */
  stage: 'preparing' | 'testing' | 'proving' | 'checking';
  /** What a proof is at. `done` of `total` are its mutants. */
  step?: { row: ProofRow['row']; done?: number; total?: number };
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
  /** It works in a tree of its own. */
  apart: boolean;
  startedAt: string;
  /** Whether a hook saw its claim. */
  guarded: boolean;
  quietSince?: string;
  /** Why it has no rights for now. */
  suspended?: string;
  testing?: JobProgress;
  /** The file with its worker's output, where a dispatcher started it. */
  log?: string;
}

export type LoggedReceipt = Receipt & { log?: string };

export interface WorkerView {
  /** Names it, for `endWorker`. */
  mark: string;
  item: string;
  title: string;
  for: RunKind;
  /** `preparing`: its tree is. `starting`: it has not claimed yet. `leaving`: its run has ended. */
  stage: 'preparing' | 'starting' | 'working' | 'leaving';
  /** When it was given its item. */
  at: string;
  run?: string;
  log?: string;
}

export interface DispatcherView {
  id: string;
  pid: number;
  agent: string;
  kinds: RunKind[];
  jobs: number;
  here: boolean;
  since: string;
  workers: WorkerView[];
  /** Set while workers end without working. No other starts before `until`. */
  backingOff?: { until: string; lastWords: string };
  /** What it waits for, while it has no worker. */
  waiting?: string;
  /** It has been asked to stop. */
  stopping: boolean;
}

export interface SummaryEntry {
  item: string;
  title: string;
  /** The plan or report in short, the question, why it failed, or what it waits on. */
  text: string;
  /** Of a report, once it is verified. */
  verdicts?: Verdict[];
  log?: string;
}

/** What came of one dispatcher's time. */
export interface SummaryView {
  state: Exclude<QueueView['state'], 'ready' | 'busy'> | 'interrupted' | 'outage' | 'error';
  message: string;
  next: string;
  problems: string[];
  /** With the state `error`: what stopped it, through no fault of an item. */
  error?: RefusalJson;
  /** With the state `outage`: the end of the agent's output. */
  lastWords?: string;
  agent: string;
  kinds: RunKind[];
  since: string;
  endedAt: string;
  planned: SummaryEntry[];
  reported: SummaryEntry[];
  asking: SummaryEntry[];
  failed: SummaryEntry[];
  waiting: SummaryEntry[];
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

export interface QueueView {
  state: 'ready' | 'busy' | 'empty' | 'waiting-on-dependencies' | 'waiting-on-you' | 'paused';
  message: string;
  next: ItemLink[];
  /** Cycles and missing dependencies. */
  problems: string[];
  /** Those at work in this clone. No two share a kind. */
  dispatchers: DispatcherView[];
  /** Of the one that ended last. */
  summary?: SummaryView;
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
  /** Files of a dropped item that are still in the checkout, since they may hold the person's work. */
  | { kind: 'left-behind'; item: ItemLink; files: string[] }
  /** A clean tree cannot run `command`, even without the change of `item`. */
  | { kind: 'setup'; command: string; item: ItemLink }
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
