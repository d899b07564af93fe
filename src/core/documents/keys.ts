// The front matter's keys, and those that only look like them. Any other key is the person's own.
import type { LineRefusal } from '../problems';
import { keyOf } from './yaml';
import type { Fields } from './yaml';

/** Those that people type. */
export const ITEM_KEYS = ['title', 'type', 'status', 'priority', 'labels', 'dependsOn'];
export const PLAN_KEYS = ['scope', 'tdd', 'test'];

const ENDING = /(mode|command|cmd|paths?|files?|globs?|list|ids?)$/;

/** One letter is wrong, missing or added, or two are swapped. In a long key, two in a row may be wrong. */
function isSlip(typed: string, key: string): boolean {
  const shorter = Math.min(typed.length, key.length);
  let [start, end] = [0, 0];
  while (start < shorter && typed[start] === key[start]) start++;
  while (start + end < shorter && typed.at(-1 - end) === key.at(-1 - end)) end++;
  const [ours = '', theirs = ''] = [key, typed].map((word) => word.slice(start, word.length - end));
  const differing = Math.max(ours.length, theirs.length);
  return differing <= (key.length > 6 ? 2 : 1) || (differing === 2 && theirs === `${ours[1]}${ours[0]}`);
}

/** A key beside the one that it resembles is left alone: `tests` next to `test` means something else. */
export function misspeltKeys(fields: Fields, known: readonly string[]): LineRefusal[] {
  const present = fields.keys();
  const absent = known.filter((key) => !present.includes(keyOf(key)));
  return present.flatMap((typed) => {
    const meant = absent.find((key) => isSlip(typed, keyOf(key)) || typed.replace(ENDING, '') === keyOf(key));
    if (!meant) return [];
    return fields.refusalAt(typed, { kind: 'misspeltKey', name: String(fields.field(typed)?.key), meant });
  });
}
