// What counts as an assertion, and what it compares.
import { ancestorsOf, childrenOf, field, isWithin, type Language, type Node, nodesIn } from '../syntax/parser';
import { argumentsOf, CALLS, chainOf, endOfChain, FUNCTIONS, IFS, LAMBDAS, splitAt, tokensOf } from './code';

export interface Assertion {
  node: Node;
  /** Its names or its operator, such as `expect.not.toBe` or `==`. */
  matcher: string;
  /** The tokens of what it looks at, without a message. */
  operands: string[][];
  /** `helper`: what it checks is written elsewhere. `local`: in this file. `failure`: it fails the test if it is reached. */
  sort: 'check' | 'helper' | 'local' | 'failure';
}

const LIBRARY =
  /^(assert|expect|require|should|chai|Expect|Ω|(debug_|prop_)?assert_(eq|ne)|assert(Equals?|NotEquals?|True|False|That|Is|IsNot|In|NotIn|Same|(Is)?(Not)?(Null|None)|\w+Equals?|Greater|Less|Throws|Raises\w*))$/;
const MATCHER =
  /^(ok|notOk|is|not|true|false|truthy|falsy|pass|(not)?(deep|strict|deepStrict|loose)?equals?|same|like|match|doesNotMatch|(not)?regex|(not|doesNot)?throws?(Async)?|rejects|doesNotReject|snapshot|error|ifError)$/i;
const ASSERTING =
  /^_*(assert|expect|should|verify|check|ensure|must|require(?=[A-Z_])|Assert|Expect|Verify|Check|Must|Should)(?![a-z])|[a-z](Assert|_assert)|^(raises|warns|deprecated_call|fnmatch_lines|andExpect|(get|find)(All)?By[A-Z]\w+|waitFor\w*|Fuzz)$/;
const FAILURE = /^((t|b|f|tb|tt|\w+T)\.(Error|Fatal|Fail)(f|Now)?|(\w+\.)?fail|panic|unreachable|reject)$/;
const COMPARISON = /^([=!]==?|[<>]=?|is|in)$/;
const ONE_OPERAND = /(^|\.)(assert|ok|notOk|(assert)?(true|false|truthy|falsy))$/i;
const STATEMENTS = ['assert_statement', 'throw_statement', 'raise_statement', 'try_expression', 'var_spec'];

function comparison(node: Node, tokens: string[], prefix = ''): Assertion {
  const sides = splitAt(tokens, COMPARISON);
  if (splitAt(tokens, /^(or|\|\|)$/).length > 1)
    return { node, matcher: `${prefix}or`, operands: [tokens], sort: 'check' };
  if (sides.length !== 2) return { node, matcher: `${prefix}ok`, operands: [tokens], sort: 'check' };
  const [left, right] = sides as [string[], string[]];
  const negated = left.at(-1) === 'not' || right[0] === 'not';
  const operands = [left.at(-1) === 'not' ? left.slice(0, -1) : left, right[0] === 'not' ? right.slice(1) : right];
  return { node, matcher: `${prefix}${negated ? 'not.' : ''}${tokens[left.length]}`, operands, sort: 'check' };
}

/** Under an `if`, a failure is an assertion of the opposite of its condition. */
function failure(node: Node, scope: Node, language: Language): Assertion {
  const guard = ancestorsOf(node).find(({ type }) => IFS.includes(type) || LAMBDAS.includes(type));
  const condition = guard && isWithin(guard, scope) ? field(guard, 'condition') : undefined;
  if (!guard || !condition) return { node, matcher: 'fail', operands: [], sort: 'failure' };
  const bare = condition.type === 'parenthesized_expression' ? childrenOf(condition)[0]! : condition;
  const found = comparison(guard, tokensOf(bare.text, language), 'unless.');
  const prepared = field(guard, 'initializer');
  return prepared ? { ...found, operands: [...found.operands, tokensOf(prepared.text, language)] } : found;
}

function fromCall(call: Node, scope: Node, language: Language): Assertion | undefined {
  const { names, calls } = chainOf(call);
  const matcher = names.join('.');
  const [first = '', last = ''] = [names[0], names.at(-1)];
  if (FAILURE.test(matcher)) return failure(call, scope, language);
  const given = (): string[][] =>
    call.type === 'macro_invocation'
      ? splitAt(tokensOf(childrenOf(call).at(-1)!.text.slice(1, -1), language), /^,$/)
      : calls
          .flatMap(argumentsOf)
          .map(({ text }) => tokensOf(text, language))
          .filter((tokens) => language !== 'go' || tokens.join() !== 't');
  const helper = (): Assertion => ({ node: call, matcher, operands: given(), sort: 'helper' });
  if (language === 'rust' && /^(unwrap|expect)(_err)?$/.test(last))
    return { node: call, matcher: 'unwrap', operands: [tokensOf(call.text, language)], sort: 'helper' };
  // `expect.any(Number)` is part of an assertion, and `require('x')` is none.
  if (
    language === 'javascript' &&
    /^(require|console)\b|^expect\.(any|\w+Containing|\w+Matching|extend|closeTo)/.test(matcher)
  )
    return undefined;
  const isBare =
    names.length === 1 && MATCHER.test(first) && language === 'javascript' && !/^(error|match|not)$/.test(first);
  const ofTest =
    /^(t|tt|st|tap|test)$/.test(first) && names.length === 2 && MATCHER.test(last) && language === 'javascript';
  const ofSuite =
    language === 'go' &&
    /^(s|suite|is|a|r)\.((Not|No)?(Equal|Nil|Err|Contains|Empty)\w*|True|False|Len)$|\.(Require|Assert)\./.test(
      matcher,
    );
  if (
    isBare ||
    ofTest ||
    ofSuite ||
    LIBRARY.test(first) ||
    (names.length > 1 && LIBRARY.test(names[1]!) && /^(self|t|this|chai|sinon|Assert\w*)$/.test(first))
  ) {
    const operands = given();
    if (calls.length === 1 && ONE_OPERAND.test(matcher) && operands[0])
      return comparison(call, operands[0], /false|falsy|not/i.test(last) ? 'not.' : '');
    return { node: call, matcher, operands: calls.length === 1 ? operands.slice(0, 2) : operands, sort: 'check' };
  }
  if (names.slice(1).includes('should') || ASSERTING.test(last) || ASSERTING.test(first) || names.includes('expect'))
    return helper();
  const isHandedTest =
    /^(go|javascript)$/.test(language) &&
    calls.flatMap(argumentsOf).some(({ text }) => /^(t|done|\w+\.T\(\))$/.test(text));
  const prepares = /^(new|set_?up|create|make|start|temp|with|mock|load|open|write)/i.test(last);
  const isCalledBack =
    matcher === 'done' &&
    ancestorsOf(call).some((up) => LAMBDAS.includes(up.type) && up.id !== scope.id && isWithin(up, scope));
  return (isHandedTest && !prepares) || isCalledBack ? helper() : undefined;
}

function fromStatement(node: Node, scope: Node, language: Language): Assertion | undefined {
  const tokens = tokensOf(childrenOf(node)[0]?.text ?? '', language);
  if (node.type === 'var_spec')
    return /^_ [^=]/.test(node.text) ? { node, matcher: 'type', operands: [], sort: 'helper' } : undefined;
  if (node.type === 'try_expression') return { node, matcher: 'unwrap', operands: [tokens], sort: 'helper' };
  if (node.type === 'assert_statement') {
    const stated = childrenOf(node)[0];
    if (stated?.type === 'tuple') return comparison(node, ['True']);
    return comparison(node, stated?.type === 'parenthesized_expression' ? tokens.slice(1, -1) : tokens);
  }
  // What a stub throws is the test's input.
  const owner = ancestorsOf(node).find(({ type }) => LAMBDAS.includes(type) || FUNCTIONS.includes(type));
  return owner && isWithin(scope, owner) ? failure(node, scope, language) : undefined;
}

/** Those that are written in `scope` itself. */
export function assertionsIn(scope: Node, language: Language): Assertion[] {
  const shoulds = scope.text.includes('.should')
    ? nodesIn(scope, 'member_expression').filter((node) => field(node, 'property')?.text === 'should')
    : [];
  const chains = new Map([...nodesIn(scope, ...CALLS), ...shoulds].map(endOfChain).map((node) => [node.id, node]));
  const found = [
    ...[...chains.values()].flatMap((call) => fromCall(call, scope, language) ?? []),
    ...nodesIn(scope, ...STATEMENTS).flatMap((node) => fromStatement(node, scope, language) ?? []),
  ];
  return [...new Map(found.map((one) => [one.node.id, one])).values()].sort(
    (a, b) => a.node.startIndex - b.node.startIndex,
  );
}
