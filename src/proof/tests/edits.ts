// What a change did to the tests that were there before it.
import type { TestFinding } from '../../core/findings/tests';
import { oneLine } from '../../core/text';
import { lineOf, nodesIn, type Node } from '../syntax/parser';
import { strengthOf, type Assertion } from './assertions';
import { bindingOf, BINDINGS, isConstant, isName, isValue, tokensOf } from './code';
import type { ReadTest } from './declared';

/** Spells tokens so that formatting and renaming make no difference. */
export type Spelling = (tokens: readonly string[]) => string;

/** A name that only one side of the change knows was renamed, unless it is that of an error. */
export function spellingFor(before: string, after: string): Spelling {
  const [old, now] = [before, after].map((text) => new Set(text.match(/[\p{L}\d_$]+/gu)));
  const stays = (name: string): boolean => (old!.has(name) && now!.has(name)) || /.(Error|Exception)$/.test(name);
  return (tokens) => tokens.filter((token) => !/^[()]$/.test(token)).map((token) => (isName(token) && !stays(token) ? '_' : token)).join(' ');
}

/** The share of `old` that is also in `now`. */
function overlap(old: readonly string[], now: readonly string[]): number {
  const [wanted, there] = [new Set(old), new Set(now)];
  return wanted.size ? [...wanted].filter((token) => there.has(token)).length / wanted.size : 0;
}

function best<T>(among: readonly T[], score: (one: T) => number, least: number): T | undefined {
  const [top] = among.map((one) => ({ one, score: score(one) })).sort((a, b) => b.score - a.score);
  return top && top.score >= least ? top.one : undefined;
}

function contentOf({ body, node, language }: ReadTest): string[] {
  return tokensOf((body ?? node).text, language).filter((token) => isName(token) || isValue(token));
}

/** For each old test, the test that it became: by name, or else by what it holds. */
export function successorsOf(old: readonly ReadTest[], now: readonly ReadTest[]): Map<ReadTest, ReadTest> {
  const pairs = new Map<ReadTest, ReadTest>();
  const free = new Set(now);
  const fullName = ({ declared, titles }: ReadTest): string => [declared.path, ...titles].join('\n');
  const keys: ((test: ReadTest) => string)[] = [
    (test) => fullName(test) + test.node.text,
    fullName,
    (test) => contentOf(test).join(' '),
    ({ titles }) => titles.at(-1)!,
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string, ReadTest[]>();
    for (const test of free) waiting.set(keyOf(test), [...(waiting.get(keyOf(test)) ?? []), test]);
    for (const test of old) {
      const next = pairs.has(test) ? undefined : waiting.get(keyOf(test))?.shift();
      if (next && free.delete(next)) pairs.set(test, next);
    }
  }
  const contents = new Map([...free].map((test) => [test, contentOf(test)]));
  for (const test of old.filter((one) => !pairs.has(one))) {
    const content = contentOf(test);
    const values = content.filter(isValue);
    const likeness = (other: ReadTest): number => {
      const theirs = contents.get(other)!;
      return (overlap(content, theirs) + (values.length ? overlap(values, theirs) : overlap(theirs, content))) / 2;
    };
    const next = best([...free], likeness, 0.6);
    if (next && free.delete(next)) pairs.set(test, next);
  }
  return pairs;
}

/** Whether the values that `nodes` hold all turn up in `tokens`, as when tests are folded into a table. */
export function livesOn(nodes: readonly Node[], { language }: ReadTest, tokens: readonly string[]): boolean {
  return overlap(nodes.flatMap(({ text }) => tokensOf(text, language)).filter(isValue), tokens) >= 0.9;
}

/** What is left of each list once those that they share are taken out. */
function difference<T>(old: readonly T[], now: readonly T[], keyOf: (one: T) => string): { lost: T[]; gained: T[] } {
  const gained = now.map((one) => ({ one, key: keyOf(one) }));
  const lost = old.filter((one) => {
    const key = keyOf(one);
    const at = gained.findIndex((other) => other.key === key);
    return at < 0 || !gained.splice(at, 1);
  });
  return { lost, gained: gained.map(({ one }) => one) };
}

/** Of an edit that spans lines, the one line that differs. */
function edit(kind: TestFinding['kind'], path: string, old: Node, now: Node): TestFinding {
  const [was, is] = [old, now].map(({ text }) => text.split('\n').map(oneLine)) as [string[], string[]];
  const at = is.findIndex((line, index) => line !== was[index]);
  if (was.length !== is.length || at < 0) return { kind, path, line: lineOf(now), quote: oneLine(now.text), was: oneLine(old.text) };
  return { kind, path, line: lineOf(now) + at, quote: is[at]!, was: was[at]! };
}

function expectedValues({ parts }: ReadTest): Node[] {
  return parts.flatMap((part) => nodesIn(part, ...BINDINGS)).filter((node) => /^(want|expect|exp$|golden)/i.test(bindingOf(node).name));
}

/** `arrived` are the tokens of the lines that the change added to test code, where a moved check turns up. */
export function editsOf(old: ReadTest, now: ReadTest, spell: Spelling, arrived: readonly string[]): TestFinding[] {
  const { path, line } = now.declared;
  const found: TestFinding[] = [];
  const tokens = ({ text }: Node): string[] => tokensOf(text, now.language);
  const arrivedText = spell(arrived);
  const vanished = (node: Node): void => void found.push({ kind: 'assertion-weakened', path, line, quote: now.titles.at(-1)!, was: oneLine(node.text) });

  const compared = ({ operands }: Assertion): string => operands.map(spell).sort().join(' , ');
  const polarity = ({ matcher }: Assertion): string => matcher.match(/not|!=|[<>]|true|false|null|undefined|none|greater|less|throw/gi)?.join().toLowerCase() ?? '';
  const subjectOf = ({ operands }: Assertion): string[] => operands.find((side) => !isConstant(side)) ?? [];
  const checks = ({ assertions }: ReadTest): Assertion[] => assertions.filter(({ matcher }) => matcher !== 'unwrap');
  const { lost, gained } = difference(checks(old), checks(now), (one) => `${strengthOf(one)} ${polarity(one)} ${compared(one)}`);
  const isFolded = now.rows.length > old.rows.length || gained.some(({ sort }) => sort === 'helper');
  const spare = gained.length - lost.length;
  const unmatched: Assertion[] = [];
  for (const was of lost) {
    const next = best(gained, (one) => overlap(subjectOf(was), one.operands.flat()) + overlap(one.operands.flat(), was.operands.flat()) / 4, 0.85);
    if (!next) {
      unmatched.push(was);
      continue;
    }
    gained.splice(gained.indexOf(next), 1);
    const isLooser = strengthOf(next) < strengthOf(was) && was.sort === next.sort && spare <= 0;
    const [before, after] = [was, next].map(({ operands }) => operands.flat().filter(isValue).sort().join());
    const keepsValues = before === after && polarity(was) === polarity(next) && (before !== '' || was.matcher !== next.matcher);
    if (isLooser && !(keepsValues && strengthOf(next) === 0 && before !== '')) found.push(edit('assertion-weakened', path, was.node, next.node));
    else if (!keepsValues) found.push(edit('expectation-changed', path, was.node, next.node));
  }
  const gone = unmatched.filter((was) => was.sort !== 'failure' && !arrivedText.includes(spell(tokens(was.node))));
  if (gone[0] && gone.length > gained.length && spare < 0 && !isFolded && !livesOn(gone.map(({ node }) => node), old, arrived)) vanished(gone[0].node);

  for (const valuesOf of [({ rows }: ReadTest) => rows, expectedValues]) {
    const values = difference(valuesOf(old), valuesOf(now), (node) => tokens(node).filter((token) => isValue(token) || token === '-').join());
    const isShorter = valuesOf !== expectedValues && values.gained.length < values.lost.length && now.rows.length > 0;
    for (const was of values.lost) {
      const next = best(values.gained, (node) => overlap(tokens(was), tokens(node)), 0.5);
      if (next) found.push(edit('expectation-changed', path, was, values.gained.splice(values.gained.indexOf(next), 1)[0]!));
      else if (isShorter && isCase(was) && !livesOn([was], old, arrived)) vanished(was);
    }
  }
  return found;
}

/** A single value in a list may be anything, while several side by side are an input and its answer. */
function isCase(row: Node): boolean {
  return row.namedChildCount > 1 || /literal_element|attribute_item/.test(row.type);
}
