// A change, and what is known of it.
import type { LineComment, Lines, SentComment } from '../comments';
import type { Callout } from '../findings/findings';
import { t } from '../language';
import type { Contract, Origin, Tested } from '../log/events';
import type { Stamp, Verification } from '../log/state';
import type { CriterionProof } from '../proof';
import type { Explained } from '../refusal';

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

export const DIFF_KINDS = ['files', 'filesAtRed', 'beside', 'sinceRebuilt', 'sinceReview'] as const;

/** The editor compares every file of a multi-file diff before it shows one, so a larger change opens in parts. */
export const MOST_FILES_IN_A_DIFF = 1000;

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
  trouble?: TroubleView;
}

export interface TroubleView extends Explained {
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

/** What became of the lines of a comment. `beside`: they are as they were, and a line next to them changed. */
export type Fate = 'changed' | 'beside' | 'unchanged' | 'deleted' | 'unknown';

export interface Followed {
  fate: Fate;
  /** Where the lines are in the change as it is. Those of a deleted file are on the old side. */
  now?: Lines & Pick<LineComment, 'path' | 'side' | 'blob'>;
}

export function describeFate({ fate }: Followed): string {
  return {
    changed: t('The code here changed'),
    beside: t('Only the code next to it changed'),
    unchanged: t('The code here did not change'),
    deleted: t('The file is gone'),
    unknown: t('This clone cannot tell whether the code changed'),
  }[fate];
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
  /** The person's comments that were sent, with the worker's replies. */
  comments: (SentComment & Followed)[];
  unsent: (LineComment & Followed)[];
  /** What the item changed since the review that was sent back, if this clone has that one. */
  since?: ChangedFile[];
  verifications: Verification[];
  commit?: string;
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
