// Puts an edited description and acceptance list back into a body. Whatever was not edited keeps its bytes.
import { diffArrays } from 'diff';
import { Refusal } from '../refusal';
import type { ItemText } from '../writing';
import { lineEndOf, splitFrontMatter, withField } from './front-matter';
import type { ItemFile } from './item-file';
import { criteriaIn, listedIn, shownLines, textOf } from './item-text';
import type { Listed, Row } from './item-text';
import { listEntries, tokensOf } from './markdown';
import { acceptancePlace, linesOf } from './parts';
import { lineAt } from './yaml';

/** Beyond this many changed lines the text is a new one, and matching its lines would take seconds. */
const MOST_MATCHED_EDITS = 2000;

function ended(text: string, eol: string): string {
  return /[^\r\n]$/.test(text) ? text + eol : text;
}

/** With a blank line between the two, where both are there. */
function apart(above: string, below: string, eol: string): string {
  if (!above || !below) return above + below;
  const spaced = !linesOf(above).at(-1)?.trim() || !linesOf(below)[0]?.trim();
  return ended(above, eol) + (spaced ? '' : eol) + below;
}

/** The text on either side of the list, which the editor showed as one. What is added at the seam goes above the list. */
function redescribed({ before, heading, after }: Listed, description: string, eol: string): [string, string] {
  const seam = before ? linesOf(before).length : 0;
  const lines = [before, after].filter(Boolean).flatMap(linesOf);
  const [old, typed] = [shownLines(before + after), shownLines(description)];
  const changes = diffArrays(old, typed, { maxEditLength: MOST_MATCHED_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: typed, removed: false, added: true },
  ];
  const sides: [string[], string[]] = [[], []];
  let at = 0;
  const put = (line: string): unknown => sides[at > seam && after ? 1 : 0].push(line);
  const keepUntil = (end: number): void => {
    while (at < end) put(lines[at++] ?? '');
  };
  keepUntil(lines.findIndex((line) => line.trim()));
  for (const { value, added, removed } of changes) {
    if (added) for (const line of value) put(line + eol);
    else if (removed) at += value.length;
    else keepUntil(at + value.length);
  }
  if (typed.length) keepUntil(lines.length);
  const joined = (side: string[]): string =>
    side.map((line, index) => (index < side.length - 1 ? ended(line, eol) : line)).join('');
  const [above, below] = [joined(sides[0]), joined(sides[1])];
  // Once the heading that ended the list is deleted, what stood under it would join the list.
  const strays = below ? (acceptancePlace(heading + below)?.section.end ?? 0) - heading.length : 0;
  return [apart(above, below.slice(0, strays), eol), below.slice(strays)];
}

/** A new entry looks like the others. A box also keeps words such as "> 5" from being read as Markdown. */
function newContent(text: string, rows: readonly Row[]): string {
  const bare = rows.length > 0 && !rows.some(({ content }) => /^\[[ xX]\]\s/.test(content));
  return bare && listEntries(tokensOf(`- ${text}`))[0]?.text === text ? text : `[ ] ${text}`;
}

/** An entry keeps its words and its tick wherever it goes. Markers stay in their places, so that numbers stay in order. */
function relisted({ heading, rows, gap }: Listed, criteria: readonly string[], eol: string): string {
  if (!criteria.length) return '';
  const unused = [...rows];
  const last = rows.at(-1);
  const lines = criteria.map((text, at) => {
    const found = unused.findIndex((row) => row.text === text);
    const content = found < 0 ? newContent(text, rows) : unused.splice(found, 1)[0]?.content;
    const marker = last?.marker.replace(/\d+/, (number) => String(Number(number) + at - rows.length + 1)) ?? '- ';
    const slot = rows[at] ?? { gap: at ? (rows[1]?.gap ?? '') : eol, marker, end: eol };
    return slot.gap + slot.marker + content + (slot.end || (at < criteria.length - 1 ? eol : ''));
  });
  return ended(heading, eol) + lines.join('') + gap;
}

/** `eol` ends each line that is new. */
export function withText(body: string, { description, acceptance }: ItemText, eol: string): string {
  const shown = textOf(body);
  const found = listedIn(body);
  const listed = found ?? { before: body, heading: '## Acceptance', rows: [], gap: '', after: '' };
  const criteria = criteriaIn(acceptance ?? '');
  const [before, after] =
    description === shown.description ? [listed.before, listed.after] : redescribed(listed, description, eol);
  const section =
    found && acceptance === shown.acceptance
      ? body.slice(found.before.length, body.length - found.after.length)
      : relisted(listed, criteria, eol);
  const sameNeighbour = found && linesOf(before).at(-1) === linesOf(found.before).at(-1);
  const above = sameNeighbour ? before + section : apart(before, section, eol);
  const result = after ? ended(above, eol) + after : above;
  const read = acceptancePlace(result)?.entries.map(({ text }) => text) ?? [];
  const wanted = acceptance === shown.acceptance ? listed.rows.map(({ text }) => text) : criteria;
  if (wanted.some((text) => !read.includes(text))) throw new Refusal({ kind: 'listHidden' });
  return result;
}

/** `file` is the whole of item.md, and `read` is what was read from it. */
export function withItemText(file: string, read: ItemFile, text: ItemText): string {
  const eol = lineEndOf(file);
  const body = withText(read.body, text, eol);
  const bare = splitFrontMatter(file).offset === undefined;
  // At the very top of a file, a rule would be taken for the start of front matter.
  const whole = bare && /^\s*---/.test(body) ? withField(file, 'title', read.title) : file;
  const head = whole.slice(0, whole.length - read.body.length);
  return bare || read.body ? head + body : apart(head, body, eol);
}

/** The line on which the description starts, from 1. */
export function descriptionLine(file: string, { body }: ItemFile): number {
  return lineAt(file, file.length - body.length);
}
