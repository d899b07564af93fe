// What is wrong with the tests that a change adds, edits or takes away.
import { isNamed } from '../../core/criteria';
import type { TestFinding } from '../../core/findings/tests';
import type { TestCase } from '../../core/results';
import { oneLine } from '../../core/text';
import { type ChangedSource, endLineOf, isWithin, lineOf, type Node, nodesIn } from '../syntax/parser';
import { bindingOf, FUNCTIONS, isValue, tokensOf } from './code';
import { readTests, type ReadTest } from './declared';
import { editsOf, spellingFor } from './edits';
import { hollownessOf, type Flaw } from './hollow';
import { livesOn, successorsOf } from './successors';

const SNAPSHOT = /\.(snap|snapshot|ambr|golden|approved\.\w+)$/i;
const PLATFORM =
  /platform|\bos\b|GOOS|GOARCH|win(32|dows)?\b|darwin|linux|mac|unix|posix|pypy|version|OnOs|OnJre|target_|miri|Short\(|importorskip|Import|which|LookPath|uid/i;

function skipOf(test: ReadTest, old: ReadTest | undefined, cases: readonly TestCase[] | undefined): Flaw | undefined {
  const skip = test.skips.find(({ condition }) => !condition) ?? test.skips[0];
  if (
    !skip ||
    old?.skips.some(({ condition }) => !condition || (skip.condition && old.skips.length >= test.skips.length))
  )
    return undefined;
  const { node, condition } = skip;
  const results = cases?.filter(({ name }) => isNamed(test.declared, name)) ?? [];
  const wasSkipped = results.some(({ status }) => status === 'skipped');
  // A test that is expected to fail is reported as passed.
  if (!condition)
    return wasSkipped || !results.length || /\.fail(s|ing)\b/.test(node.text)
      ? { kind: 'test-skipped', node }
      : undefined;
  if (!wasSkipped) return undefined;
  return { kind: PLATFORM.test(condition) ? 'skipped-here' : 'test-skipped', node };
}

function snapshotEdit({ path, before, after, added }: ChangedSource): TestFinding[] {
  if (!SNAPSHOT.test(path) || !before || !after) return [];
  const [old, now] = [before, after].map(({ text }) => text.split('\n').map((line) => line.trim())) as [
    string[],
    string[],
  ];
  const kept = new Set(now.filter((_, at) => !added.has(at + 1)));
  const all = new Set(now);
  const lost = old.findIndex(
    (line) => !all.has(line) && !/^(exports\[|# name:|\/\/|source:|assertion_line:)/.test(line),
  );
  const lines = [...added]
    .filter((line) => !kept.has(now[line - 1] ?? ''))
    .sort((a, b) => Math.abs(a - 1 - lost) - Math.abs(b - 1 - lost));
  return lost >= 0 && lines[0]
    ? [{ kind: 'expectation-changed', path, line: lines[0], quote: now[lines[0] - 1]!, was: old[lost]! }]
    : [];
}

function functionsWritten({ after, added, isTest }: ChangedSource): string[] {
  if (isTest || !after?.syntax || !/javascript|python/.test(after.syntax.language)) return [];
  const isEdited = (node: Node): boolean => [...added].some((line) => line >= lineOf(node) && line <= endLineOf(node));
  const arrows = nodesIn(after.syntax.root, 'variable_declarator').filter(
    (node) => bindingOf(node).value?.type === 'arrow_function',
  );
  return [...nodesIn(after.syntax.root, ...FUNCTIONS), ...arrows].filter(isEdited).map((node) => bindingOf(node).name);
}

function addedTokens({ after, added }: ChangedSource): string[] {
  return after?.syntax
    ? tokensOf(
        after.text
          .split('\n')
          .filter((_, at) => added.has(at + 1))
          .join('\n'),
        after.syntax.language,
      )
    : [];
}

export function flawsInTests(files: readonly ChangedSource[], cases?: readonly TestCase[]): TestFinding[] {
  const withTests = files.filter(({ isTest, path }) => isTest || path.endsWith('.rs'));
  const read = (side: 'before' | 'after'): ReadTest[] =>
    withTests.flatMap((file) => (file[side] ? readTests({ ...file[side], path: file.path }) : []));
  const textOf = (side: 'before' | 'after'): string => withTests.map((file) => file[side]?.text).join('\n');
  const [old, now] = [read('before'), read('after')];
  const successors = successorsOf(old, now);
  const formers = new Map([...successors].map(([was, is]) => [is, was]));
  const spell = spellingFor(textOf('before'), textOf('after'));
  const tokens = withTests.flatMap(addedTokens);
  const arrived = { tokens: new Set(tokens), values: ` ${tokens.filter(isValue).join(' ')} `, spelled: spell(tokens) };
  const defined = new Set(files.flatMap(functionsWritten));
  const found = files.flatMap(snapshotEdit);

  for (const test of now) {
    const former = formers.get(test);
    const { path, code } = test.declared;
    const flaws = [skipOf(test, former, cases)];
    if (test.only && !former?.only) flaws.push({ kind: 'test-only', node: test.only });
    if (former?.declared.code !== code && test.skips.every(({ condition }) => condition)) {
      const hollow = hollownessOf(test, defined);
      const isNew = hollow && !(former && hollownessOf(former, defined)?.kind === hollow.kind);
      if (isNew) flaws.push(hollow);
      if (former)
        found.push(
          ...editsOf(former, test, spell, arrived).filter(
            ({ kind }) => !isNew || hollow.kind === 'only-runs' || kind !== 'assertion-weakened',
          ),
        );
    }
    for (const { kind, node } of flaws.filter((flaw) => flaw !== undefined)) {
      const isOfWhole = node.id === test.node.id || /skipped|test-only/.test(kind);
      found.push({ kind, path, line: lineOf(node), quote: isOfWhole ? test.titles.at(-1)! : oneLine(node.text) });
    }
  }

  const deleted = old.filter(
    (test) => !successors.has(test) && test.assertions.length > 0 && test.skips.every(({ condition }) => condition),
  );
  const deletedIn = new Map(files.map(({ path }) => [path, [] as ReadTest[]]));
  for (const test of deleted) deletedIn.get(test.declared.path)?.push(test);
  const texts = new Map(files.map(({ path, after }) => [path, after?.text]));
  for (const test of deleted) {
    const { path, line } = test.declared;
    if (deletedIn.get(path)?.some((outer) => outer !== test && isWithin(test.node, outer.node))) continue;
    if (livesOn([test.body ?? test.node, ...test.rows], test, arrived)) continue;
    const lines = texts.get(path)?.trimEnd().split('\n').length ?? 1;
    found.push({ kind: 'test-deleted', path, line: Math.min(line, lines), quote: test.titles.join(' > ') });
  }
  // A helper, a table or a group is shared by several tests, and its flaw is said once.
  const keyOf = ({ kind, path, line, quote, was }: TestFinding): string =>
    [kind, path, line, kind === 'test-deleted' ? quote : was].join('\n');
  const said = new Set<string>();
  return found.filter((finding) => !said.has(keyOf(finding)) && said.add(keyOf(finding)));
}
