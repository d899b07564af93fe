// What the panel of one item shows.
import type { Card } from '../card';
import type { ClosedHold, ConflictSide, Hold, Report, Stamp } from '../log/state';
import type { Answer } from '../questions';
import type { ClaimView } from '../shared-claims';
import type { Status } from '../states';
import type { ApprovalSheet } from './approval';
import type { BranchView } from './branch';
import type { ChangeView, JobProgress, Review } from './review';

export interface ItemLink {
  id: string;
  /** Both are missing when there is no such item. */
  title?: string;
  status?: Status;
}

/** A key that this clone does not trust, and the name that it gives itself. */
export interface NewKey {
  key: string;
  name: string;
}

export interface Draft {
  answers: Answer[];
  reason: string;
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
  /** The keys for want of which some of its decisions do not count. */
  keysToTrust: NewKey[];
  /** The reports to choose between, oldest first. `isOwn` marks the one whose change this clone holds. */
  rivals?: (Report & { isOwn: boolean })[];
  timeline: (Stamp & { person: boolean; what: string; words?: string })[];
  /** For an accepted or planned item. */
  approval?: ApprovalSheet;
  /** For an item that is in progress or done. */
  review?: Review;
  change?: ChangeView;
  branch?: BranchView;
  testing?: JobProgress;
  claim?: ClaimView;
}
