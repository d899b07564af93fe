// Slips of the hand or the editor after which a file would still be read, but without its fields.
import { LineRefusal } from '../problems';
import { ITEM_KEYS, PLAN_KEYS } from './keys';
import { lineAt } from './yaml';

const KEYS = Object.keys({ ...ITEM_KEYS, ...PLAN_KEYS });
const RULE = /^\s*---\s*$/;
const FENCE = /^\s*(```|~~~)/;
const KEY_LINE = /^([\w-]+):(\s|$)/;
/** Besides a key, YAML has comments, list entries and indented lines. "##" begins a heading far more often. */
const OTHER_YAML = /^(#(?!#)|- |\s|\]|$)/;

/** "Status: blocked" is how a hand-made item begins too, so only the keys that prose never has count in any case. */
function isOwnKey(line: string): boolean {
  const name = KEY_LINE.exec(line)?.[1] ?? '';
  return KEYS.includes(name) || /^(title|tdd)$/i.test(name);
}

/** Prose leaves an empty line after a rule or a title, and front matter does not. */
function isFrontMatter(lines: readonly string[]): boolean {
  if (!lines[0]?.trim()) return false;
  return lines.some(isOwnKey) && lines.every((line) => KEY_LINE.test(line) || OTHER_YAML.test(line));
}

/** As a chat shows a file. */
export function refuseFencedFile(text: string): void {
  const opening = FENCE.exec(text);
  if (opening && /^(```|~~~)\s*$/m.test(text.slice(opening[0].length)))
    throw new LineRefusal({ kind: 'fencedFile' }, lineAt(text, opening[0].length));
}

/** For a file that does not start with "---". One that has no front matter at all is fine. */
export function refuseDisplacedFrontMatter(text: string): void {
  if (!text.includes('---')) return;
  if (/^\s*---[ \t]*\r[^\n]/.test(text)) throw new LineRefusal({ kind: 'loneReturns' }, 1);
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const first = lines.findIndex((line) => line.trim());
  if (RULE.test(lines[first + 1] ?? '') && /(```|~~~)$/.test(text.trimEnd())) refuseFencedFile(text);
  // A code block may quote another file's front matter.
  const fence = lines.findIndex((line) => FENCE.test(line));
  const rules = lines.slice(0, fence < 0 ? undefined : fence).flatMap((line, at) => (RULE.test(line) ? at : []));
  const [rule] = rules;
  if (rule === undefined) return;
  // The first line may be what is left of the opening one, or what was typed over it.
  const isHeading = /^#+ /.test(lines[first] ?? '');
  if (!isHeading && (isFrontMatter(lines.slice(first, rule)) || isFrontMatter(lines.slice(first + 1, rule))))
    throw new LineRefusal({ kind: 'unopenedFrontMatter' }, first + 1);
  const opening = rules.slice(0, -1).find((at, index) => isFrontMatter(lines.slice(at + 1, rules[index + 1])));
  if (opening !== undefined) throw new LineRefusal({ kind: 'textAboveFrontMatter', opening: opening + 1 }, first + 1);
  // What began with a comment looks like a heading now, but no prose has keys directly above a rule.
  if (lines[rule - 1]?.trim() && isFrontMatter(lines.slice(first, rule)))
    throw new LineRefusal({ kind: 'unopenedFrontMatter' }, first + 1);
}

/** UTF-16 without its mark is valid UTF-8, with a NUL beside each letter. */
export function refuseUtf16(text: string): void {
  if (text[0] === '\0' || text[1] === '\0') throw new LineRefusal({ kind: 'notUtf8' }, 1);
}
