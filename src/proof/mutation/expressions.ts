// Wrong conditions, operators and calls.
import { ancestorsOf, field, isWithin, type Language, type Node, partsOf } from '../syntax/parser';
import {
  ASSIGNMENT,
  bare,
  BINARY,
  CALL,
  calledName,
  conditionOf,
  type Edit,
  enclosing,
  FUNCTION,
  IF,
  insert,
  isDynamic,
  isOneLine,
  LOOP,
  operand,
  operatorOf,
  replace,
  statementsOf,
  TERNARY,
  truth,
} from './nodes';
import { sortOf } from './sorts';

function bothWays(pairs: Record<string, string>): Map<string, string> {
  const swaps = new Map<string, string>();
  for (const [one, other] of Object.entries(pairs)) swaps.set(one, other).set(other, one);
  return swaps;
}

const BOUNDARIES = bothWays({ '<': '<=', '>': '>=' });
const OPPOSITES = bothWays({ '==': '!=', '===': '!==', is: 'is not', in: 'not in', '<': '>=', '>': '<=' });
const CONNECTORS = bothWays({ '&&': '||', and: 'or' });
const ARITHMETIC = new Map([
  ...bothWays({ '+': '-', '+=': '-=', '*=': '/=', '<<': '>>' }),
  ...Object.entries({ '*': '+', '/': '*', '//': '*', '%': '*', '**': '*' }),
]);
const TWINS = bothWays({
  min: 'max',
  Min: 'Max',
  floor: 'ceil',
  Floor: 'Ceil',
  some: 'every',
  any: 'all',
  anyMatch: 'allMatch',
  startsWith: 'endsWith',
  startswith: 'endswith',
  starts_with: 'ends_with',
  HasPrefix: 'HasSuffix',
  toLowerCase: 'toUpperCase',
  lower: 'upper',
  ToLower: 'ToUpper',
  to_lowercase: 'to_uppercase',
  padStart: 'padEnd',
});
/** Methods that give back the sort of thing that they are called on. */
const REFINES =
  /^(trim(Start|End|_start|_end)?|[lr]?strip|filter|sort|toSorted|sorted|reverse|toReversed|distinct|replace|replaceAll|slice|substring|abs)$/;
const SIZE = /\b(len|length|size|count)\b|indexOf/i;
const TRIVIAL_RESULT = /^return\b\s*(\[\]|\{\}|''|""|0|\w+)?;?$/;

function forced(condition: Node, value: boolean, language: Language): Edit {
  const word = truth(value, language);
  const keepsOperands = !isOneLine(condition) || !isDynamic(language);
  if (!keepsOperands) return replace('condition', condition, word);
  // The condition stays, so that what it uses is still used.
  const connector = language === 'python' ? (value ? 'or' : 'and') : value ? '||' : '&&';
  const needsParentheses = !value && isOneLine(condition) && /\|\||\?/.test(condition.text);
  if (needsParentheses) return replace('condition', condition, `${word} ${connector} (${condition.text})`);
  return insert('condition', condition.startIndex, `${word} ${connector} `);
}

export function conditionEdits(node: Node, language: Language): Edit[] {
  if (node.type === 'for_in_statement' || (language === 'python' && node.type === 'for_statement'))
    return [replace('blunt', field(node, 'right') ?? node, '[]')];
  const decides = [IF, TERNARY, LOOP].some((type) => type.test(node.type));
  const condition = node.type === 'if_clause' ? partsOf(node)[0] : decides ? conditionOf(node) : undefined;
  if (!condition || /^(let_|empty_)|^(true|false)$/.test(condition.type) || /:=|instanceof \w+ \w/.test(condition.text))
    return [];
  if (node.type === 'if_clause') return [forced(condition, true, language)];
  const body = statementsOf(field(node, 'consequence'));
  const leavesLoop = body.some((one) => /^(break|return)\b/.test(one.text)) && isInOpenLoop(node);
  // A short cut for empty input often changes nothing when it is taken away.
  const isShortCut =
    SIZE.test(condition.text) && /\b[01]\b|^(!|not )/.test(condition.text) && TRIVIAL_RESULT.test(body[0]?.text ?? '');
  if (leavesLoop || isShortCut) return [{ ...forced(condition, true, language), operator: 'equality' }];
  const never = forced(condition, false, language);
  const hasTwoWays = TERNARY.test(node.type) || field(node, 'alternative') !== undefined;
  return hasTwoWays ? [never, forced(condition, true, language)] : [never];
}

function isInOpenLoop(node: Node): boolean {
  const loop = enclosing(node, LOOP);
  if (!loop) return false;
  return /^(loop|while\W*(true|1)\b|for\s*(\{|\(\s*;\s*;))/i.test(loop.text);
}

/** A mutant here may never end, and waiting for that costs more than it tells. */
export function drivesLoop(node: Node): boolean {
  const changes = [bare(node), ...ancestorsOf(node)].find(
    (one) => ASSIGNMENT.test(one.type) || /^(update_|inc_|dec_)/.test(one.type),
  );
  const name = /\w+/.exec((changes ?? node).text.replace(/^(this|self)\./, ''))?.[0];
  return ancestorsOf(node).some((loop) => {
    if (!LOOP.test(loop.type) || field(loop, 'right') || /^for [^{]*\brange\b/.test(loop.text)) return false;
    const head =
      loop.type === 'do_statement'
        ? (conditionOf(loop)?.text ?? '')
        : loop.text.slice(0, (field(loop, 'body') ?? loop).startIndex - loop.startIndex);
    if (!isWithin(node, field(loop, 'body'))) return true;
    return (changes !== undefined || node.type === 'expression_statement') && head.split(/\W+/).includes(name ?? '');
  });
}

/** Whether both ways give the same when the two sides are equal, as in a minimum, a clamp or a sort. */
function isTie(comparison: Node): boolean {
  const sides = partsOf(comparison).map((side) => side.text);
  if (SIZE.test(comparison.text) && sides.some((side) => /^(0|-1)$/.test(side))) return true;
  const owner = enclosing(comparison, FUNCTION);
  const around = owner?.parent?.parent;
  const passedTo = around && CALL.test(around.type) ? around.text.split('(')[0] : '';
  if (/sort|compare|cmp|less/i.test(`${field(owner, 'name')?.text} ${passedTo}`)) return true;
  const choice = ancestorsOf(comparison).find((above) => IF.test(above.type) || TERNARY.test(above.type));
  if (!choice || !isWithin(comparison, conditionOf(choice))) return false;
  const taken = statementsOf(field(choice, 'consequence') ?? partsOf(choice)[0]);
  return taken.some(({ text }) => {
    const result = text.replace(/^return |^[^=]+= |;$/g, '').replace(/^-/, '');
    return sides.includes(result) || result === sides.join(' - ') || result === sides.toReversed().join(' - ');
  });
}

/** Compilers object to the other connector after a pattern that binds a name, and in `a == 1 || a == 2`. */
function needsItsConnector(node: Node): boolean {
  const compared = [...node.text.matchAll(/([\w.]+) [=!]==? /g)].map(([, name]) => name);
  return /\blet |instanceof \w+ \w/.test(node.text) || new Set(compared).size < compared.length;
}

export function operatorEdits(node: Node, language: Language): Edit[] {
  if (/^(unary_expression|not_operator)$/.test(node.type)) {
    const [inner] = partsOf(node);
    const isNegation = /^(!(?!!)|not\b)/.test(node.text) && !node.parent?.text.startsWith('!!');
    return inner && isNegation ? [replace('equality', node, operand(inner))] : [];
  }
  const sign = BINARY.test(node.type) || ASSIGNMENT.test(node.type) ? operatorOf(node) : undefined;
  if (!sign) return [];
  const swap = (operator: Edit['operator'], table: Map<string, string>): Edit[] =>
    table.has(sign.text) ? [replace(operator, sign, table.get(sign.text)!)] : [];
  const sorts = partsOf(node).map((side) => sortOf(side));
  if (ARITHMETIC.has(sign.text))
    return sorts.includes('text') || sorts.includes('list') ? [] : swap('arithmetic', ARITHMETIC);
  if (sign.text === '??') return [replace('connector', node, partsOf(node)[0]?.text ?? '')];
  if (CONNECTORS.has(sign.text)) return needsItsConnector(node) ? [] : swap('connector', CONNECTORS);
  if (sign.text === 'in' && language !== 'python') return [];
  return [
    ...(BOUNDARIES.has(sign.text) && !isTie(node) ? swap('boundary', BOUNDARIES) : []),
    ...swap('equality', OPPOSITES),
  ];
}

export function callEdits(node: Node, language: Language): Edit[] {
  const list = CALL.test(node.type) ? field(node, 'arguments') : undefined;
  if (!list) return [];
  const name = calledName(node);
  const callee = field(node, 'function', 'name');
  const isMethod = callee?.type !== 'identifier' || field(node, 'object') !== undefined;
  const isBuiltIn = isMethod || (language !== 'javascript' && /^(min|max|any|all)$/.test(name));
  if (callee && isBuiltIn && TWINS.has(name) && callee.text.endsWith(name))
    return [
      { operator: 'call', start: callee.endIndex - name.length, end: callee.endIndex, replacement: TWINS.get(name)! },
    ];
  const receiver = field(node, 'object') ?? field(callee, 'object', 'value');
  const isCopy = name === 'slice' && partsOf(list).length === 0;
  if (!receiver || !REFINES.test(name) || isCopy || /^([A-Z]\w*|os|np|this|self)$/.test(receiver.text)) return [];
  // These take a `&str` and give a `String`, or the other way round.
  if (language === 'rust' && !/^(filter|abs)$/.test(name)) return [];
  const tail = node.text.slice(receiver.endIndex - node.startIndex).trimStart();
  return [{ operator: 'call', start: node.endIndex - tail.length, end: node.endIndex, replacement: '' }];
}
