// A document's parts as its own Markdown, for those who show or edit one part at a time.
import { findPart, isBareLabel } from './headings';
import { listEntries, sectionsOf, tokensOf } from './markdown';
import type { ListEntry } from './markdown';

const LEADING = ['goal', 'decisions', 'steps'] as const;

/** Markdown. A part is given without its heading, and is empty where the plan lacks it. `rest` keeps its headings. */
export type PlanParts = Record<(typeof LEADING)[number] | 'rest', string>;

/** With their line ends, and counted as the Markdown parser counts them. */
export function linesOf(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

/** Where a line starts that the Markdown parser has numbered. */
export function offsetOf(lines: readonly string[], line: number): number {
  return lines.slice(0, line).join('').length;
}

/** The list entries that have a box. Without an acceptance heading, they are an item's criteria. */
export function boxesIn(body: string): ListEntry[] {
  const lines = linesOf(body);
  return listEntries(tokensOf(body)).filter(({ line }) => /\[[ xX]\]/.test(lines[line] ?? ''));
}

/** Each line but the three headings is in exactly one part, so that nothing is approved unseen. */
export function planParts(planBody: string): PlanParts {
  const sections = sectionsOf(planBody);
  const found = LEADING.flatMap((name) => {
    const section = findPart(sections, name);
    return section ? [{ name, ...section }] : [];
  }).toSorted((a, b) => a.line - b.line);
  const parts: PlanParts = { goal: '', decisions: '', steps: '', rest: '' };
  for (const [at, line] of linesOf(planBody).entries()) {
    const inner = found.findLast((part) => part.line <= at && at < part.endLine);
    if (!inner || at >= inner.bodyLine || !isBareLabel(inner.heading, inner.name)) parts[inner?.name ?? 'rest'] += line;
  }
  for (const name of [...LEADING, 'rest'] as const) parts[name] = parts[name].replace(/^\s*\n/, '').trimEnd();
  return parts;
}

/** Offsets in the body, for `slice`. */
export interface Span {
  start: number;
  end: number;
}

export interface AcceptancePlace {
  /** From the heading down to the next one of its level. */
  section: Span;
  /** Each with all of its lines, nested lists too. */
  entries: (ListEntry & Span)[];
}

/** Nothing where the body has no acceptance heading. */
export function acceptancePlace(body: string): AcceptancePlace | undefined {
  const found = findPart(sectionsOf(body), 'acceptance');
  if (!found) return undefined;
  const lines = linesOf(body);
  const offset = (line: number): number => offsetOf(lines, line);
  const section = { start: offset(found.line), end: offset(found.endLine) };
  const entries = listEntries(found.tokens).map((entry) => {
    const lastLine = found.tokens.find(({ type, map }) => type === 'list_item_open' && map?.[0] === entry.line)
      ?.map?.[1];
    const own = lines.slice(entry.line, lastLine);
    return {
      ...entry,
      start: offset(entry.line),
      end: offset(entry.line + own.findLastIndex((line) => line.trim()) + 1),
    };
  });
  return { section, entries };
}
