// What a change did to the tests that were there before it.
import type { TestFinding } from '../../core/findings/tests';
import { oneLine } from '../../core/text';
import { lineOf, nodesIn, type Node } from '../syntax/parser';
import type { Assertion } from './assertions';
import { bindingOf, BINDINGS, isConstant, isName, isValue, tokensOf } from './code';
import type { ReadTest } from './declared';
import { strengthOf } from './strength';
import { type Arrived, best, livesOn, overlap } from './successors';

/** Spells tokens so that formatting and renaming make no difference. */
export type Spelling = (tokens: readonly string[]) => string;

/** A name that only one side of the change knows was renamed, unless it is that of an error. */
export function spellingFor(before: string, after: string): Spelling {
  const [old, now] = [before, after].map((text) => new Set(text.match(/[\p{L}\d_$]+/gu)));
  const stays = (name: string): boolean => (old!.has(name) && now!.has(name)) || /.(Error|Exception)$/.test(name);
  return (tokens) =>
    tokens
      .filter((token) => !/^[()]$/.test(token))
      .map((token) => (isName(token) && !stays(token) ? '_' : token))
      .join(' ');
}

/** `true` is left out, since an assertion means it unless it says otherwise. */
function valuesIn(tokens: readonly string[]): string {
  return tokens
    .filter((token) => (isValue(token) && !/^true$/i.test(token)) || /^-$|(Error|Exception)$/.test(token))
    .sort()
    .join();
}

/** What is left of each list once those that they share are taken out. */
function difference<T>(old: readonly T[], now: readonly T[], keyOf: (one: T) => string): { lost: T[]; gained: T[] } {
  const gained = now.map((one) => ({ one, key: keyOf(one) }));
  const lost = old.filter((one) => {
    const key = keyOf(one);
    const at = gained.findIndex((other) => other.key === key);
    if (at >= 0) gained.splice(at, 1);
    return at < 0;
  });
  return { lost, gained: gained.map(({ one }) => one) };
}

/** Of an edit that spans lines, the one line that differs. */
function edit(kind: TestFinding['kind'], path: string, old: Node, now: Node): TestFinding {
  const [was, is] = [old, now].map(({ text }) => text.split('\n').map(oneLine)) as [string[], string[]];
  const at = is.findIndex((line, index) => line !== was[index]);
  if (was.length !== is.length || at < 0)
    return { kind, path, line: lineOf(now), quote: oneLine(now.text), was: oneLine(old.text) };
  return { kind, path, line: lineOf(now) + at, quote: is[at]!, was: was[at]! };
}

function expectedValues({ parts }: ReadTest): Node[] {
  return parts
    .flatMap((part) => nodesIn(part, ...BINDINGS))
    .filter((node) => /^(want|expect|exp$|golden)/i.test(bindingOf(node).name));
}

export function editsOf(old: ReadTest, now: ReadTest, spell: Spelling, arrived: Arrived): TestFinding[] {
  const { path, line } = now.declared;
  const found: TestFinding[] = [];
  const tokens = ({ text }: Node): string[] => tokensOf(text, now.language);
  const vanished = (node: Node): void =>
    void found.push({ kind: 'assertion-weakened', path, line, quote: '', was: oneLine(node.text) });

  const compared = ({ operands }: Assertion): string => operands.map(spell).sort().join(' , ');
  const polarity = ({ matcher }: Assertion): string =>
    matcher
      .match(/not|!=|[<>]|false|null|undefined|none|greater|less|throw/gi)
      ?.join()
      .toLowerCase() ?? '';
  const subjectOf = ({ operands }: Assertion): string[] => operands.find((side) => !isConstant(side)) ?? [];
  const checks = ({ assertions }: ReadTest): Assertion[] =>
    assertions.filter(
      ({ matcher, operands, sort }) =>
        matcher !== 'unwrap' && !(sort === 'check' && operands.length > 0 && operands.every(isConstant)),
    );
  const { lost, gained } = difference(
    checks(old),
    checks(now),
    (one) => `${strengthOf(one)} ${polarity(one)} ${compared(one)}`,
  );
  const isFolded =
    now.rows.length > old.rows.length || gained.some(({ sort }) => sort === 'helper' || sort === 'local');
  const spare = gained.length - lost.length;
  const unmatched: Assertion[] = [];
  for (const was of lost.filter(({ node }) => !isFolded || !livesOn([node], old, arrived))) {
    const likeness = (one: Assertion): number =>
      overlap(subjectOf(was), one.operands.flat()) +
      overlap(one.operands.flat(), was.operands.flat()) / 4 +
      Number(was.matcher.endsWith('raises') && one.matcher === was.matcher);
    const next = best(gained, likeness, 0.85);
    if (!next) {
      unmatched.push(was);
      continue;
    }
    gained.splice(gained.indexOf(next), 1);
    const isLooser = strengthOf(next) < strengthOf(was) && was.sort === next.sort && spare <= 0;
    const [before, after] = [was, next].map(({ operands }) => valuesIn(operands.flat()));
    const keepsValues =
      before === after &&
      polarity(was) === polarity(next) &&
      !(was.matcher === next.matcher && spell(subjectOf(was)) === spell(subjectOf(next)));
    if (isLooser && !(keepsValues && strengthOf(next) === 0 && before !== ''))
      found.push(edit('assertion-weakened', path, was.node, next.node));
    else if (!keepsValues) found.push(edit('expectation-changed', path, was.node, next.node));
  }
  const gone = unmatched.filter((was) => was.sort !== 'failure' && !arrived.spelled.includes(spell(tokens(was.node))));
  for (const [at, was] of gone.slice(0, isFolded ? 0 : gained.length).entries())
    if (valuesIn(was.operands.flat()) !== valuesIn(gained[at]!.operands.flat()))
      found.push(edit('expectation-changed', path, was.node, gained[at]!.node));
  if (
    gone.length > gained.length &&
    spare < 0 &&
    !isFolded &&
    !livesOn(
      gone.map(({ node }) => node),
      old,
      arrived,
    )
  )
    vanished(gone.at(-1)!.node);

  for (const valuesOf of [({ rows }: ReadTest) => rows, expectedValues]) {
    const values = difference(valuesOf(old), valuesOf(now), (node) =>
      tokens(node)
        .filter((token) => isValue(token) || token === '-')
        .join(),
    );
    const isShorter = valuesOf !== expectedValues && values.gained.length < values.lost.length && now.rows.length > 0;
    for (const was of values.lost) {
      const next = best(values.gained, (node) => overlap(tokens(was), tokens(node)), 0.5);
      if (next)
        found.push(edit('expectation-changed', path, was, values.gained.splice(values.gained.indexOf(next), 1)[0]!));
      else if (isShorter && isCase(was) && !now.declared.code.includes(was.text) && !livesOn([was], old, arrived))
        vanished(was);
    }
  }
  return found;
}

/** A single value in a list may be anything, while several side by side are an input and its answer. */
function isCase(row: Node): boolean {
  return row.namedChildCount > 1 || /literal_element|attribute_item/.test(row.type);
}
