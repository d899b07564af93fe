// What the person approves.
import type { Card } from '../card';
import type { PlanParts } from '../documents/parts';
import type { Contract } from '../log/events';
import type { Stamp } from '../log/state';

/** `settings` are those of the plan's front matter. */
export const READ_PARTS = ['plan', 'settings', 'description', 'testCases'] as const;
export type ReadPart = (typeof READ_PARTS)[number];

export interface DiffLine {
  kind: 'added' | 'removed' | 'same';
  text: string;
}

/** For a second approval: the last decision on the plan, and what has changed since. */
export interface SinceRead extends Stamp {
  /** Set where that decision was Revise. */
  note?: string;
  /** Missing where this clone does not have the earlier text. */
  diffs?: { part: ReadPart; hunks: DiffLine[][] }[];
}

export interface ApprovalSheet {
  contract: Contract;
  granted: string[];
  plan: PlanParts;
  /** What may change, in plain words. */
  scope: string[];
  /** How many of today's files the scope matches. */
  matchedFiles: number;
  /** Set when the contract's command is not the project's. */
  projectTest?: string;
  /** The plan asks for another mode than such an item would have. */
  unusualMode: boolean;
  /** What differs from the last approval. */
  changed: string[];
  since?: SinceRead;
  warnings: string[];
  /** Those that the person can choose, each with the warnings that the sheet has under it. */
  modes: { tdd: Contract['tdd']; warnings: string[] }[];
  planSummary?: string;
}

export function hasApprovalSheet({ status, proposal }: Pick<Card, 'status' | 'proposal'>): boolean {
  return status === 'accepted' || status === 'planned' || (status === 'submitted' && proposal === 'planned');
}
