// The runs, their workers and their dispatchers.
import type { Verdict } from '../log/events';
import type { Explained } from '../refusal';
import type { RunKind } from '../states';
import type { Reason } from '../wording/reasons';
import type { ItemLink } from './item';
import type { JobProgress } from './review';

export interface Receipt {
  run?: string;
  item: string;
  title: string;
  for: RunKind;
  outcome: 'reported' | 'blocked' | 'failed';
  summary: string;
  at: string;
}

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
  /** Where `text` is the board's own. */
  wordedFrom?: Reason;
  /** Of a report, once it is verified. */
  verdicts?: Verdict[];
  log?: string;
}

/** What came of one dispatcher's time. */
export interface SummaryView {
  state: Exclude<QueueView['state'], 'ready' | 'busy'> | 'interrupted' | 'outage' | 'error';
  message: string;
  next: string;
  wordedFrom?: Reason;
  problems: string[];
  /** With the state `error`: what stopped it, through no fault of an item. */
  error?: Explained;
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
