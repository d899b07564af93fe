// What the person approves.
import type { Contract } from '../log/events';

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
