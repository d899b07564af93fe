import type { Elsewhere } from './elsewhere';
import type { ItemType } from './ids';
import { t } from './language';
import { compareText } from './lists';
import type { Origin, Tested } from './log/events';
import type { OpenRun } from './log/state';
import type { Priority } from './priorities';
import type { Problem } from './problems';
import { isClosed } from './states';
import type { RunKind, Status } from './states';

const NEED_LABELS: Record<Need['kind'], () => string> = {
  question: () => t('Question'),
  plan: () => t('Plan to approve'),
  review: () => t('Report to review'),
  failed: () => t('Run failed'),
  stopped: () => t('Stopped'),
  cancelled: () => t('Hold cancelled'),
  changed: () => t('Changed since approval'),
  proposal: () => t('Proposed status'),
  conflict: () => t('Decisions disagree'),
  rivals: () => t('Reports disagree'),
  removed: () => t('History removed'),
  unverified: () => t('Unverified decision'),
  broken: () => t('Broken file'),
};

export function needLabel(kind: Need['kind']): string {
  return NEED_LABELS[kind]();
}

/** One reason why an item waits for the person. Somebody's own words come as a preview, since the index keeps them. */
export type NeedReason =
  | { kind: 'question'; prompt: string }
  | { kind: 'plan' | 'review'; summary: string }
  | { kind: 'failed'; failure: string }
  | { kind: 'stopped'; for: RunKind }
  | { kind: 'cancelled' | 'conflict' | 'rivals' }
  /** `parts` is empty where the item has no contract at all. */
  | { kind: 'changed'; parts: readonly string[] }
  | { kind: 'proposal'; status: Status }
  | { kind: 'removed' | 'unverified' | 'broken'; problem: Problem };

/** `text` is the reason in words, for showing only. */
export type Need = NeedReason & { since: string; text: string };

/** An item at a glance. It follows from that item's files, the config and the trusted keys, and from nothing else. */
export interface Card {
  id: string;
  title: string;
  type: ItemType;
  status: Status;
  /** Names what the person saw. A decision that carries another version is refused. */
  version: string;
  createdAt: string;
  /** When it reached its status. */
  since: string;
  priority?: Priority;
  labels: string[];
  dependsOn: string[];
  /** Its place in its lane, whether or not anybody has ranked it. */
  rank: string;
  foundIn?: string;
  origin?: Origin;
  imported?: string;
  /** What item.md says, where that is not the status. */
  proposal?: Status;
  /** The branch that it is read from, whose code the checkout lacks. */
  away?: string;
  /** Nothing can be written to it: a file cannot be read, or is from a newer Gateboard. */
  readOnly?: true;
  /** The mirror in item.md is left from a crash or a merge. */
  staleMirror?: true;
  problems: Problem[];
  needs: Need[];
  runs: OpenRun[];
  tests?: Tested['outcome'];
  /** The run that the queue would start on it, but for its dependencies. */
  readyFor?: RunKind;
  /** The reports and confirmations that its log has dealt with, while it is open. */
  accountsFor?: string[];
  /** Not from its files: the catalog adds it from the clone's memory of other branches. */
  elsewhere?: Elsewhere;
}

/** Whether the person orders this lane. The others show the latest first. */
export function isRanked(status: Status): boolean {
  return !isClosed(status);
}

/** The order within a lane, which for planned items is the queue. */
export function compareCards(a: Card, b: Card): number {
  return (isRanked(a.status) ? compareText(a.rank, b.rank) : compareText(b.since, a.since)) || compareText(a.id, b.id);
}

export function hasNeed({ needs }: Pick<Card, 'needs'>, kind: Need['kind']): boolean {
  return needs.some((need) => need.kind === kind);
}

/** A review is the usual end of a run. Any other need stands in the item's way. */
export function needBesidesReview({ needs }: Card): Need | undefined {
  return needs.find((need) => need.kind !== 'review');
}

/** The kind of run that the person stopped, while the item waits for their next decision. */
export function stoppedFor({ needs }: Card): RunKind | undefined {
  return needs.find((need) => need.kind === 'stopped')?.for;
}

export function waitingSince(card: Card): string {
  return card.needs.reduce((first, { since }) => (since < first ? since : first), card.needs[0]?.since ?? card.since);
}
