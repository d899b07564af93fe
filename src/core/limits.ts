import { KiB, MiB } from './text';

export const LIMITS = {
  titleCharacters: 500,
  documentBytes: MiB,
  /** Of one pasted image, and of all that one item's description links to. They are committed with the item. */
  imageBytes: 5 * MiB,
  itemImageBytes: 20 * MiB,
  logBytes: 16 * MiB,
  /** Room beyond `logBytes` that only decisions may use, so that an agent cannot lock the person out. */
  decisionReserveBytes: 2 * MiB,
  logBranches: 256,
  eventNesting: 32,
  yamlBytes: 256 * KiB,
  yamlNesting: 32,
  yamlAliases: 100,
  /** A summary, reason, note, question or answer. */
  noteCharacters: 16_000,
  /** A larger file is left out of an item's change. */
  changedFileBytes: 50 * MiB,
  changedFiles: 20_000,
  /** A done lists no more files than this. One without the list cannot be told from other items in a squash. */
  confirmedFiles: 1000,
  /** Untracked files that no run has touched are read only within these, so that a command's edit of one can be undone. */
  untouchedFileBytes: MiB,
  untouchedFiles: 2000,
  untouchedBytes: 32 * MiB,
  /** The proof reads no larger file, and parses no more source than this in one change. */
  provenFileBytes: 2 * MiB,
  parsedBytes: 8 * MiB,
  replyBytes: 24 * KiB,
  receiptBytes: 2 * KiB,
} as const;
