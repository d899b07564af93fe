// The sheets on which several items are decided at once.
import type { Card } from '../card';
import type { TddMode } from '../log/events';
import type { Explained } from '../refusal';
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
  body: string;
  testCases?: string;
  approval: ApprovalSheet;
}

export interface ReviewEntry {
  card: Card;
  /** Names the change, so that no other is landed. */
  head: string;
  verdict: string;
  /** Under `none`, a clean verdict does not say that any test passed. */
  tdd?: TddMode;
  summary: string;
  files: ChangedFile[];
  /** Those on the list that have to land first. */
  after: string[];
}

/** What came of one review. With neither, it is done and there was nothing to commit. */
export interface Landing {
  id: string;
  commit?: string;
  refusal?: Explained;
}

/** A change is ticked with all that it stands on, and unticked with all that stands on it. `entries` are in landing order. */
export function untickedAfter(
  entries: readonly ReviewEntry[],
  unticked: readonly string[],
  id: string,
  ticked: boolean,
): string[] {
  const along = new Set([id]);
  for (const { card, after } of ticked ? entries.toReversed() : entries) {
    if (ticked && along.has(card.id)) for (const beneath of after) along.add(beneath);
    if (!ticked && after.some((beneath) => along.has(beneath))) along.add(card.id);
  }
  return ticked ? unticked.filter((each) => !along.has(each)) : [...new Set([...unticked, ...along])];
}
