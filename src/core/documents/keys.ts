// The front matter's keys, and those that only look like them. Any other key is the person's own.
import { TDD_MODES } from '../log/events';
import { PRIORITIES } from '../priorities';
import { LineRefusal } from '../problems';
import { STATUSES } from '../states';
import type { FrontMatter } from './front-matter';
import { keyOf, lineAt } from './yaml';

/** Each key that people type, with what its value looks like. */
type Keys = Record<string, RegExp>;

const oneOf = (values: readonly string[]): RegExp =>
  new RegExp(`^(${values.join('|').replaceAll('-', '[ _-]?')})$`, 'i');

export const ITEM_KEYS: Keys = {
  title: /\p{L}/u,
  type: /^bug$/i,
  status: oneOf(STATUSES),
  priority: oneOf(PRIORITIES),
  labels: /./,
  dependsOn: /\b(REQ|BUG)-/i,
};
export const PLAN_KEYS: Keys = { scope: /^\S*[/*.][^\s.]|^[a-z]+\/?(,|$)/, tdd: oneOf(TDD_MODES), test: /^[a-z.]/ };

/** Near a key, but words of their own. */
const OTHER_WORDS = /^(text|[brnv]est|tested|score|slope|states?|tile|levels?)$/;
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

function resembles(typed: string, key: string): boolean {
  return !OTHER_WORDS.test(typed) && (isSlip(typed, key) || typed.replace(ENDING, '') === key);
}

/**
 * Keys that were meant as the board's and are not read. A key is taken for a misspelt one only if that one is absent
 * and the value would suit it, so that `tests: 5` or `bdd: yes` stays the person's own.
 */
export function unreadKeys({ fields, offset, body }: FrontMatter, known: Keys): LineRefusal[] {
  if (offset === undefined) {
    const [opening, name = '', value = ''] = /^\s*(\w+): +["'[]*(.*)/.exec(body) ?? [];
    const isField = opening && /^(title|scope|tdd)$/.test(name) && known[name]?.test(value);
    return isField ? [new LineRefusal({ kind: 'keysWithoutRules', name }, lineAt(body, opening.length))] : [];
  }
  const present = fields.keys();
  const others = present.filter((typed) => !Object.hasOwn(known, typed));
  return others.flatMap((typed) => {
    const absent = Object.entries(known).filter(([key]) => !present.includes(keyOf(key)));
    const [meant, suits] = absent.find(([key]) => resembles(typed, keyOf(key))) ?? [];
    if (!meant || !suits?.test(fields.firstValue(typed) ?? '')) return [];
    return fields.refusalAt(typed, { kind: 'misspeltKey', name: String(fields.field(typed)?.key), meant });
  });
}
