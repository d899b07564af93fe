// The sheets on which several items are decided at once.
import type { Card } from '../card';
import type { RefusalJson } from '../refusal';
import type { ApprovalSheet } from './approval';
import type { ChangedFile } from './review';

/** More than this is not read on one sheet. */
export const MOST_TOGETHER = 100;

/** An item that is not on the list, and why not. */
export interface LeftOut {
  id: string;
  title: string;
  why: string;
}

export interface Listing<Entry> {
  entries: Entry[];
  leftOut: LeftOut[];
}

export interface ApprovalEntry {
  card: Card;
  /** Markdown: the plan's goal, or else the description. */
  goal: string;
  approval: ApprovalSheet;
}

export interface ReviewEntry {
  card: Card;
  /** Names the change, so that no other is landed. */
  head: string;
  verdict: string;
  files: ChangedFile[];
  /** Those on the list that have to land first. */
  after: string[];
}

/** What came of one review. With neither, it is done and there was nothing to commit. */
export interface Landing {
  id: string;
  commit?: string;
  refusal?: RefusalJson;
}
