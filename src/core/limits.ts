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
  replyBytes: 24 * KiB,
  receiptBytes: 2 * KiB,
} as const;

function formatBytes(bytes: number): string {
  return bytes >= MiB ? `${bytes / MiB} MiB` : `${bytes / KiB} KiB`;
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
