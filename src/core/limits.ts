import { Refusal } from './refusal';

const KiB = 1024;
const MiB = 1024 * KiB;

export const LIMITS = {
  titleCharacters: 500,
  documentBytes: MiB,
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
  /** Untracked files that no run has touched are read only within these, so that a command's edit of one can be undone. */
  untouchedFileBytes: MiB,
  untouchedFiles: 2000,
  untouchedBytes: 32 * MiB,
  replyBytes: 24 * KiB,
  receiptBytes: 2 * KiB,
} as const;

export function formatBytes(bytes: number): string {
  if (bytes >= 1024 * MiB) return `${(bytes / 1024 / MiB).toFixed(1)} GiB`;
  return bytes >= MiB ? `${Math.round(bytes / MiB)} MiB` : `${Math.ceil(bytes / KiB)} KiB`;
}

export function tooLarge(what: string, limit: number, next = 'Shorten it or split it.'): Refusal {
  return new Refusal('limit', `${what} is over the limit of ${formatBytes(limit)}.`, next);
}

export function checkTitle(title: string): string {
  const line = title.replace(/\s+/g, ' ').trim();
  if (!line) throw new Refusal('no-title', 'The title is empty.', 'Say in one line what is wanted.');
  if (line.length > LIMITS.titleCharacters && Array.from(line).length > LIMITS.titleCharacters) {
    const message = `The title is over the limit of ${LIMITS.titleCharacters} characters.`;
    throw new Refusal('limit', message, 'Shorten it, and put the detail in the description.');
  }
  return line;
}
