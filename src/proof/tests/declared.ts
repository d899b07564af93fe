// The tests of one file, each with what it asserts and what it uses.
import type { DeclaredTest } from '../../core/proof';
import { oneLine } from '../../core/text';
import {
  endLineOf,
  field,
  isWithin,
  type Language,
  lineOf,
  type Node,
  nodesIn,
  partsOf,
  type Source,
} from '../syntax/parser';
import { assertionsIn, type Assertion } from './assertions';
import { argumentsOf, bindingOf, BINDINGS, CALLS, chainOf, FUNCTIONS, LAMBDAS, tokensOf } from './code';
import type { Declaration } from './declaration';
import { DECLARATIONS } from './languages';

export interface ReadTest extends Declaration {
  language: Language;
  declared: DeclaredTest;
  assertions: Assertion[];
  /** Its own node, and the tables and helpers that it uses. */
  parts: Node[];
  /** The rows of the tables that it runs through. */
  rows: Node[];
}

interface Definition {
  node: Node;
  /** Where its name can be seen. */
  scope?: Node;
  isFunction: boolean;
}

const LISTS = ['array', 'list', 'tuple', 'literal_value', 'array_expression', 'element_value_array_initializer'];
const LOOPS = ['for_statement', 'for_in_statement', 'for_expression', 'enhanced_for_statement'];

function definitionsIn(root: Node, tests: readonly Declaration[]): Map<string, Definition[]> {
  const found = new Map<string, Definition[]>();
  const ofTests = new Set(tests.map(({ node }) => node.id));
  // Asking a node for its parent is slow in a long file.
  const scopes = nodesIn(root, ...LAMBDAS, ...FUNCTIONS).map((node) => ({
    node,
    start: node.startIndex,
    end: node.endIndex,
  }));
  for (const node of nodesIn(root, ...FUNCTIONS, ...BINDINGS, 'macro_definition')) {
    if (ofTests.has(node.id)) continue;
    const { name, value } = bindingOf(node);
    const scope = scopes.findLast(({ start, end }) => start < node.startIndex && node.startIndex < end)?.node;
    const isFunction = !BINDINGS.includes(node.type) || LAMBDAS.includes(value?.type ?? '');
    found.set(name, [...(found.get(name) ?? []), { node, scope, isFunction }]);
  }
  return found;
}

function rowsOf(test: Declaration, parts: readonly Node[]): Node[] {
  const repeats =
    test.around.length > 0 ||
    nodesIn(test.node, ...LOOPS).length > 0 ||
    /\.(each|for|forEach)\b|@\w+Source/.test(test.node.text);
  if (!repeats) return [];
  const lists = parts.flatMap((part) => nodesIn(part, ...LISTS));
  const outermost = lists.filter(
    (list) => !lists.some((other) => other !== list && other.endIndex > list.endIndex && isWithin(list, other)),
  );
  const cases = test.around.filter(({ text }) => /^#\[(test_)?case\b/.test(text));
  return [...cases, ...outermost.flatMap(partsOf)];
}

export function readTests({ path, syntax }: Source): ReadTest[] {
  if (!syntax) return [];
  const { language, root } = syntax;
  const declarations = DECLARATIONS[language](root);
  if (!declarations.length) return [];
  const definitions = definitionsIn(root, declarations);
  const written = new Map<number, Assertion[]>();
  const assertionsOf = (scope: Node): Assertion[] => {
    if (!written.has(scope.id)) written.set(scope.id, assertionsIn(scope, language));
    return written.get(scope.id)!;
  };
  const used = new Map<number, Definition[]>();
  const usedBy = (part: Node): Definition[] => {
    if (!used.has(part.id)) {
      const named = [...new Set(part.text.match(/[\p{L}\d_$]+/gu))].flatMap((name) => definitions.get(name) ?? []);
      used.set(
        part.id,
        named.filter(({ node, scope }) => !isWithin(node, part) && (!scope || isWithin(part, scope))),
      );
    }
    return used.get(part.id)!;
  };
  const ofHelper = (node: Node): Assertion[] => {
    if (node.type !== 'macro_definition') return assertionsOf(field(node, 'value', 'right') ?? node);
    return /assert|panic/.test(node.text) ? [{ node, matcher: 'macro', operands: [], sort: 'helper' }] : [];
  };
  const asserts = (helper: Node): boolean =>
    [
      helper,
      ...usedBy(helper)
        .filter(({ isFunction }) => isFunction)
        .map(({ node }) => node),
    ].some((node) => ofHelper(node).length > 0);

  return declarations.map((test) => {
    const parts = new Map([test.node, ...test.around].map((node) => [node.id, node]));
    const helpers = new Map<string, Node>();
    for (const part of parts.values())
      for (const { node, isFunction } of usedBy(part)) {
        parts.set(node.id, node);
        if (isFunction) helpers.set(bindingOf(node).name, node);
      }
    // A pytest fixture may assert too, but only a helper that is called is the test's own.
    const code = [...parts.values()].map(({ text }) => text).join('\n');
    const called = new Set(code.match(/(?<!def |\w)\w+(?=\()/g));
    const throughHelpers = [...helpers]
      .filter(([name]) => called.has(name) || language !== 'python')
      .flatMap(([, node]) => ofHelper(node));
    const helperOf = (call: Node): Node | undefined => {
      const name = chainOf(call)
        .names.join('.')
        .replace(/^(self|this)\./, '');
      return (
        helpers.get(name) ??
        definitions.get(name)?.find(({ node, isFunction }) => isFunction && isWithin(node, test.node))?.node
      );
    };
    // What a helper of this file is worth shows in its body, whatever its name says.
    const own = (test.body ? assertionsOf(test.body) : []).filter(({ node }) => !helperOf(node));
    const calls = (test.body ? nodesIn(test.body, ...CALLS) : []).flatMap((node): Assertion[] => {
      const helper = helperOf(node);
      if (!helper || !asserts(helper) || own.some((one) => isWithin(node, one.node))) return [];
      const operands = argumentsOf(node).map(({ text }) => tokensOf(text, language));
      return [{ node, matcher: bindingOf(helper).name, operands, sort: 'local' }];
    });
    const direct = [...own, ...calls].sort((a, b) => a.node.startIndex - b.node.startIndex);
    const marked: Assertion[] = test.expects
      ? [{ node: test.expects, matcher: 'expects', operands: [], sort: 'helper' }]
      : [];
    const isDelegated = !test.body && !test.skips.length && !throughHelpers.length;
    const delegated: Assertion[] = isDelegated
      ? [{ node: test.node, matcher: 'macro', operands: [], sort: 'helper' }]
      : [];
    const assertions = [...marked, ...direct, ...throughHelpers, ...delegated];
    const all = [...parts.values()];
    const rows = rowsOf(test, all);
    const declared: DeclaredTest = {
      path,
      line: lineOf(test.node),
      endLine: endLineOf(test.node),
      titles: test.titles,
      assertions: assertions.map(({ node }) => oneLine(node.text)),
      code,
      rows: rows.length,
    };
    return { ...test, language, declared, assertions, parts: all, rows };
  });
}

export function testsIn(source: Source): DeclaredTest[] {
  return readTests(source).map(({ declared }) => declared);
}
