// Tests that would pass whatever the code does.
import type { TestFinding } from '../../core/findings/tests';
import { ancestorsOf, childrenOf, field, isWithin, type Node, nodesIn } from '../syntax/parser';
import { assertionsIn, type Assertion } from './assertions';
import { bindingOf, BINDINGS, CALLS, chainOf, FUNCTIONS, IFS, isConstant, LAMBDAS, tokensOf } from './code';
import type { ReadTest } from './declared';

export interface Flaw {
  kind: TestFinding['kind'];
  node: Node;
}

const ONLY_RUNS =
  /\b(not|no|never|without|n't|nt|doesnt|dont)\b.*\b(throw|rais|crash|panic|error|fail|exception|hang|leak|deadlock|overflow|warn)|\b(smoke|compiles?|race|concurren\w+|bench\w*|fuzz|types?|send|sync)\b/i;
const SAMENESS =
  /same|stable|determinis|cach|memo|idempot|singleton|equal|\beq\b|hash|reflex|ident|consisten|reus|compar/i;
const STUBS = [
  /\b(?:spyOn)\(\s*(\w+)[\w.]*,\s*["'](\w+)["']\s*\)\s*\.(?:mock(?:Re(?:turn|solved|jected)|Impl)|and\.(?:return|callFake))/g,
  /\b(?:stub|replace|setattr|patch\.object)\(\s*(\w+)[\w.]*,\s*["'](\w+)["'](?!.*wraps=)/g,
  /\bmock\.method\(\s*(\w+)[\w.]*,\s*["'](\w+)["']\s*,/g,
  /\b(?:patch|setattr)\(\s*["'](?:\w+\.)*(\w+)\.(\w+)["'](?!.*wraps=)/g,
  /\bwhen\((\w+)\.(\w+)\(/g,
  /\b(\w+)\.(\w+) = (?:lambda|(?:async )?(?:function|\(.*\) =>)|[\w.]*(?:fn|Mock|stub)\()/g,
  /\b(?:mocked\(|(?=\w+\.mockRe))()(\w+)\)?\.mockRe(?:turn|solved)/g,
];

function wordsOf({ titles }: ReadTest): string {
  return titles.at(-1)!.replace(/_|(?<=[a-z])(?=[A-Z])|(?=n't)/g, ' ');
}

/** Puts in the value of each variable that the test sets once. */
function resolve(tokens: readonly string[], test: ReadTest): string[] {
  const bindings = nodesIn(
    test.node,
    ...BINDINGS,
    'augmented_assignment',
    'augmented_assignment_expression',
    'assignment_statement',
  ).map(bindingOf);
  const values = tokens.length === 1 ? bindings.filter(({ name }) => name === tokens[0]) : [];
  return values.length === 1 && values[0]!.value ? tokensOf(values[0]!.value.text, test.language) : [...tokens];
}

function isTautology({ node, matcher, operands, sort }: Assertion, test: ReadTest): boolean {
  if (sort !== 'check') return false;
  if (matcher === 't.pass')
    return !ancestorsOf(node).some(
      (up) => up.id !== test.body?.id && isWithin(up, test.body) && /function|catch|if/.test(up.type),
    );
  if (/^(expect|assertThat)$/.test(matcher) && node.parent?.type === 'expression_statement') return true;
  if (/^expect\..*\bto[A-Z]\w+$/.test(matcher) && !CALLS.includes(node.type)) return true;
  if (matcher === 'or' && /^true$/i.test(operands[0]!.at(-1)!)) return true;
  if (!operands.length || /throw|raises|assertions|fail/i.test(matcher)) return false;
  if (operands.every(isConstant)) return true;
  if (
    />=|GreaterThanOrEqual|GreaterEqual/.test(matcher) &&
    /^len \(.*\) 0$|\. (length|size|len \( \)) 0$/.test(operands.flat().join(' ')) &&
    !matcher.startsWith('unless')
  )
    return true;
  // Any other call may change what a variable holds, or what a second call returns.
  const resolved = operands.map((tokens) => resolve(tokens, test).join(' '));
  const isStill = nodesIn(test.body ?? node, ...CALLS).every(
    (call) =>
      test.assertions.some((one) => isWithin(call, one.node)) ||
      resolved.some((side) => side.includes(tokensOf(call.text, test.language).join(' '))),
  );
  const [left, right] = isStill ? resolved : operands.map((tokens) => tokens.join(' '));
  if (isStill && resolved.every((side) => /^("[^"$]*"|[\d.]+|true|false)$/i.test(side))) return true;
  const isUnequal = /not|!=|_ne/i.test(matcher) !== matcher.startsWith('unless');
  return left === right && !isUnequal && !SAMENESS.test(wordsOf(test));
}

function swallows(attempt: Node, test: ReadTest): boolean {
  const handlers = childrenOf(attempt).filter(({ type }) => /^(catch|except)_clause$/.test(type));
  const catchesAll =
    {
      python: /^except\s*(:|.*\b(Exception|BaseException|AssertionError)\b)/,
      java: /^catch\s*\([^)]*\b(Throwable|AssertionError|Error)\b/,
    }[test.language as string] ?? /^/;
  return handlers.some(
    (handler) =>
      catchesAll.test(handler.text) &&
      !/\b(throw|raise|done|reject)\b/.test(handler.text) &&
      !assertionsIn(handler, test.language).length,
  );
}

/** Its list is written as empty, and nothing else in the test names it, which might fill it. */
function loopsOverNothing(loop: Node, test: ReadTest): boolean {
  const clause = childrenOf(loop).find(({ type }) => type === 'range_clause') ?? loop;
  const list = tokensOf(field(clause, 'right')?.text ?? '', test.language);
  const mentions = tokensOf(test.node.text, test.language).filter((token) => token === list[0]).length;
  return (list.length > 1 || mentions === 2) && /^\[\]$|^\[\].*\{\}$/.test(resolve(list, test).join(''));
}

function isUnreachable({ node, matcher, sort }: Assertion, test: ReadTest): boolean {
  const path = [node, ...ancestorsOf(node).filter((up) => isWithin(up, test.body))];
  const isAsync = /\b(rejects|resolves|doesNotReject|throwsAsync)\b/.test(matcher) && sort === 'check';
  if (isAsync && node.parent?.type === 'expression_statement' && !/then|catch|^t\.rejects/.test(matcher)) return true;
  return path.some((step, at) => {
    const inner = path[at - 1];
    if (!inner) return false;
    if (step.type === 'try_statement') return field(step, 'body')?.id === inner.id && swallows(step, test);
    if (step.type === 'with_statement') return /^with [\w.]*suppress\(.*\b(Exception|AssertionError)\b/.test(step.text);
    if (/^for_/.test(step.type)) return field(step, 'body')?.id === inner.id && loopsOverNothing(step, test);
    if (IFS.includes(step.type))
      return (
        field(step, 'consequence')?.id === inner.id && /^\(?(false|0)\)?$/i.test(field(step, 'condition')?.text ?? '')
      );
    if (!/block|statement_list/.test(step.type) || /^function_de/.test(inner.type)) return false;
    return childrenOf(step).some(
      (earlier) =>
        earlier.endIndex <= inner.startIndex && /^(return\b|if \(?true\)?:?\s*\{?\s*return\b)/i.test(earlier.text),
    );
  });
}

function isOnlyOnError({ node, sort }: Assertion, test: ReadTest): boolean {
  const isHandler = (up: Node): boolean =>
    /^(catch|except)_clause$/.test(up.type) ||
    (up.type === 'arguments' && field(field(up.parent, 'function'), 'property')?.text === 'catch');
  // Go's way to look at an error only if there is one.
  if (test.language === 'go') return /^if (.*; )?err != nil && .*(\.Error\(\)|errors\.(Is|As))/.test(node.text);
  const isGuarded =
    nodesIn(test.node, 'throw_statement', 'raise_statement').length > 0 || test.node.text.includes('.plan(');
  return (
    sort !== 'failure' &&
    !isGuarded &&
    !/fail/.test(node.text) &&
    ancestorsOf(node).some((up) => isWithin(up, test.body) && isHandler(up))
  );
}

/** `defined` are the functions that the change writes in its source files. */
function testsItsOwnStub(test: ReadTest, defined: ReadonlySet<string>): boolean {
  const stubbed = STUBS.flatMap((pattern) => [...test.declared.code.matchAll(pattern)]).map(([, owner, name]) =>
    owner ? `${owner}.${name}` : name,
  );
  const replaced = nodesIn(test.node.tree.rootNode, 'pair')
    .filter((pair) =>
      ancestorsOf(pair).some((up) => up.type === 'call_expression' && /^(jest|vi)\.mock\(/.test(up.text)),
    )
    .map((pair) => field(pair, 'key')?.text);
  const copies = test.parts
    .flatMap((part) => nodesIn(part, ...FUNCTIONS, 'variable_declarator'))
    .filter(
      (node) =>
        defined.has(bindingOf(node).name) &&
        (FUNCTIONS.includes(node.type) || LAMBDAS.includes(bindingOf(node).value?.type ?? '')),
    )
    .filter((node) => !nodesIn(node, ...CALLS).some((call) => chainOf(call).names.includes(bindingOf(node).name)))
    .map((node) => bindingOf(node).name);
  const fakes = new Set([...stubbed, ...replaced, ...copies]);
  const callsFake = (tokens: string[]): boolean =>
    fakes.has(/^(?:await)?([\w.]+)\(/.exec(resolve(tokens, test).join(''))?.[1] ?? '');
  const ofValues = test.assertions.filter(({ matcher }) => !/called|verify/i.test(matcher));
  // With nothing else asserted, the test has only seen its own call of the stub.
  const callsOwnStub = nodesIn(test.node, ...CALLS).some(({ text }) => {
    const callee = /^[\w.]+(?=\()/.exec(text)?.[0] ?? '';
    return stubbed.includes(callee) && defined.has(callee.split('.').at(-1)!);
  });
  if (!ofValues.length) return callsOwnStub;
  return (
    fakes.size > 0 &&
    ofValues.every(
      ({ operands }) => operands.some(callsFake) && operands.every((side) => callsFake(side) || isConstant(side)),
    )
  );
}

export function hollownessOf(test: ReadTest, defined: ReadonlySet<string>): Flaw | undefined {
  const { assertions, node } = test;
  if (!assertions.length) return { kind: ONLY_RUNS.test(wordsOf(test)) ? 'only-runs' : 'asserts-nothing', node };
  const unreachable = assertions.filter(
    (one) => one.sort !== 'failure' && isWithin(one.node, test.body) && isUnreachable(one, test),
  );
  if (unreachable[0]) return { kind: 'cannot-fail', node: unreachable[0].node };
  const first = assertions[0]!.node;
  if (assertions.every((one) => one.sort === 'local' || isTautology(one, test)))
    return { kind: ONLY_RUNS.test(wordsOf(test)) ? 'only-runs' : 'tautology', node: first };
  if (assertions.every((one) => isOnlyOnError(one, test))) return { kind: 'cannot-fail', node: first };
  return testsItsOwnStub(test, defined) ? { kind: 'tests-a-mock', node: first } : undefined;
}
