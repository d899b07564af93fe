// An item's body, taken apart into the description and the acceptance list that its editor shows.
import { oneLine } from '../text';
import type { ItemText } from '../writing';
import { sectionsOf } from './markdown';
import { acceptancePlace, boxesIn, linesOf } from './parts';

/** One entry of the list. Its four parts, joined, are its bytes. */
export interface Row {
  /** The blank lines above it. */
  gap: string;
  marker: string;
  /** Its box and its words. */
  content: string;
  end: string;
  text: string;
}

/** The parts of a body whose acceptance section is a heading and a flat list. Joined in this order, they are its bytes. */
export interface Listed {
  before: string;
  heading: string;
  rows: Row[];
  /** The blank lines below the list. */
  gap: string;
  after: string;
}

const ROW = /^( *(?:[-*+]|\d+[.)])[ \t]+)((?:\[[ xX]\]\s+)?([^]*?))(\r\n|\r|\n|)$/;

export function listedIn(body: string): Listed | undefined {
  const place = acceptancePlace(body);
  if (!place) return undefined;
  const { section, entries } = place;
  const own = body.slice(section.start, section.end);
  const heading = linesOf(own).slice(0, sectionsOf(own)[0]?.bodyLine).join('');
  const rows: Row[] = [];
  let at = section.start + heading.length;
  for (const { start, end: next, text } of entries) {
    const [, marker = '', content = '', words = '', end = ''] = ROW.exec(body.slice(start, next)) ?? [];
    const gap = body.slice(at, start);
    if (gap.trim() || oneLine(words) !== text) return undefined;
    rows.push({ gap, marker, content, end, text });
    at = next;
  }
  const gap = body.slice(at, section.end);
  if (gap.trim()) return undefined;
  return { before: body.slice(0, section.start), heading, rows, gap, after: body.slice(section.end) };
}

/** A text's lines without their ends, and without the blank ones at its start and its end. */
export function shownLines(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  const isWritten = (line: string): boolean => line.trim() !== '';
  return lines.slice(lines.findIndex(isWritten), lines.findLastIndex(isWritten) + 1);
}

export function textOf(body: string): ItemText {
  const listed = listedIn(body);
  const description = shownLines(listed ? listed.before + listed.after : body).join('\n');
  if (listed) return { description, acceptance: listed.rows.map(({ text }) => text).join('\n') };
  return acceptancePlace(body) || boxesIn(body).length ? { description } : { description, acceptance: '' };
}

/** A list that is pasted comes with its bullets, numbers or boxes. */
export function criteriaIn(typed: string): string[] {
  return shownLines(typed)
    .map((line) => oneLine(line).replace(/^(?:(?:[-*+•]|\d+[.)])(?: |$))?(?:\[[ xX]\](?: |$))?/, ''))
    .filter(Boolean);
}
