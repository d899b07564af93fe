// Follows a test through a change that renames, moves or rewrites it.
import type { Node } from '../syntax/parser';
import { isName, isValue, tokensOf } from './code';
import type { ReadTest } from './declared';

/** The share of `old` that is also in `now`. */
export function overlap(old: readonly string[], now: readonly string[] | Set<string>): number {
  const [wanted, there] = [new Set(old), now instanceof Set ? now : new Set(now)];
  return wanted.size ? [...wanted].filter((token) => there.has(token)).length / wanted.size : 0;
}

export function best<T>(among: readonly T[], score: (one: T) => number, least: number): T | undefined {
  const [top] = among.map((one) => ({ one, score: score(one) })).sort((a, b) => b.score - a.score);
  return top && top.score >= least ? top.one : undefined;
}

function contentOf({ body, node, rows, language }: ReadTest): string[] {
  return [body ?? node, ...rows]
    .flatMap(({ text }) => tokensOf(text, language))
    .filter((token) => isName(token) || isValue(token));
}

function titleWords({ titles }: ReadTest): string[] {
  return (
    titles
      .at(-1)!
      .match(/\p{Lu}?\p{Ll}+/gu)
      ?.filter((word) => !/^(test|should|when|then)$/i.test(word)) ?? []
  );
}

/** For each old test, the test that it became: by name, or else by what it holds. */
export function successorsOf(old: readonly ReadTest[], now: readonly ReadTest[]): Map<ReadTest, ReadTest> {
  const pairs = new Map<ReadTest, ReadTest>();
  const free = new Set(now);
  const fullName = ({ declared, titles }: ReadTest): string => [declared.path, ...titles].join('\n');
  const keys: ((test: ReadTest) => string)[] = [
    (test) => fullName(test) + test.node.text,
    (test) => contentOf(test).join(' '),
    fullName,
    ({ titles }) => titles.at(-1)!,
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string, ReadTest[]>();
    for (const test of free) {
      const key = keyOf(test);
      if (!waiting.get(key)?.push(test)) waiting.set(key, [test]);
    }
    for (const test of old) {
      const next = pairs.has(test) ? undefined : waiting.get(keyOf(test))?.shift();
      if (next && free.delete(next)) pairs.set(test, next);
    }
  }
  const contents = new Map(
    [...free].map((test) => [test, { theirs: new Set(contentOf(test)), words: new Set(titleWords(test)) }]),
  );
  for (const test of old.filter((one) => !pairs.has(one))) {
    const content = contentOf(test);
    const values = content.filter(isValue);
    const title = titleWords(test);
    const likeness = (other: ReadTest): number => {
      const { theirs, words } = contents.get(other)!;
      const alike = (overlap(content, theirs) + overlap(values.length ? values : content, theirs)) / 2;
      return alike + (title.length > 1 ? overlap(title, words) ** 2 / 4 : 0);
    };
    const next = best([...free], likeness, 0.7);
    if (next && free.delete(next)) pairs.set(test, next);
  }
  return pairs;
}

/** The lines that the change added to test code, where a moved check turns up. */
export interface Arrived {
  tokens: Set<string>;
  /** In their order, each between spaces. */
  values: string;
  spelled: string;
}

/** Whether the values that `nodes` hold have all arrived elsewhere, as when tests are folded into a table. */
export function livesOn(nodes: readonly Node[], { language }: ReadTest, arrived: Arrived): boolean {
  const values = nodes.flatMap(({ text }) => tokensOf(text, language)).filter(isValue);
  if (new Set(values).size > 3) return overlap(values, arrived.tokens) >= 0.9;
  // A few values turn up by chance, so they have to stand together.
  const isTelling = values.length > 1 || (values[0]?.length ?? 0) > 6;
  return isTelling && arrived.values.includes(` ${values.join(' ')} `);
}
