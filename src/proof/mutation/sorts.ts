// Guesses what sort of value an expression has, so that a mutant can keep to it. Such a mutant compiles, and a test that
// only asks for a type or for something truthy does not notice it.
import { ancestorsOf, field, type Node, nodesIn, partsOf } from '../syntax/parser';
import {
  bare,
  BINARY,
  bindingOf,
  BOOLEAN,
  CALL,
  calledName,
  calleeOf,
  FUNCTION,
  NUMBER,
  operatorOf,
  STRING,
} from './nodes';

export type Sort = 'number' | 'fraction' | 'text' | 'boolean' | 'list';

const TYPES: [RegExp, Sort][] = [
  [/^(number|u?int\d*|long|Integer|Long|[iu](\d+|size))$/, 'number'],
  [/^(float\d*|double|Double|f32|f64)$/, 'fraction'],
  [/^(string|str|String)$/, 'text'],
  [/^(bool|boolean|Boolean)$/, 'boolean'],
  [/^\[\]|^[\w ]+\[\]$|^(list|List|Array|Vec)\b/, 'list'],
];
const RESULTS: [RegExp, Sort][] = [
  [
    /^(len|size|length|count|sum|round|floor|ceil|trunc|abs|int|Number|parseInt|parseFloat|indexOf|findIndex)$/,
    'number',
  ],
  [
    /^(join|trim(Start|End|Space)?|[lr]?strip|to_?(lower|upper)(case)?|lower|upper|title|capitalize|replace(All)?|pad(Start|End)|toFixed|to_?string|str|String|stringify|dumps|format!?|Sprintf?|Itoa|substring|repeat|toISOString)$/i,
    'text',
  ],
  [
    /^(includes|has|some|every|any|all|test|bool|isinstance|contains|equals|(starts|ends)_?with|Has(Pre|Suf)fix)$/i,
    'boolean',
  ],
  [/^(is|has)[A-Z_]/, 'boolean'],
  [/^(split|sorted|toSorted|list|flat|flatMap|findall|splitlines|vec!)$/, 'list'],
];
const DEEPEST = 4;

export function sortOfType(type: string): Sort | undefined {
  return TYPES.find(([pattern]) => pattern.test(type.replace(/^:\s*/, '')))?.[1];
}

function sortOfName(name: Node, depth: number): Sort | undefined {
  const scope = ancestorsOf(name).findLast((above) => FUNCTION.test(above.type)) ?? name.tree.rootNode;
  const first = nodesIn(scope, 'identifier').find((other) => other.text === name.text);
  if (!first?.parent || first.id === name.id) return undefined;
  const home = first.parent.type === 'expression_list' ? first.parent.parent! : first.parent;
  const type = field(home, 'type') ?? (home.type === 'variable_declarator' ? field(home.parent, 'type') : undefined);
  const binding = bindingOf(home);
  const declared = type && sortOfType(type.text);
  return declared ?? (binding?.name.text === name.text ? sortOf(binding.value, depth + 1) : undefined);
}

function sortOfCall(call: Node, depth: number): Sort | undefined {
  const [name, given] = [calledName(call), partsOf(field(call, 'arguments'))];
  const receiver = field(field(call, 'function'), 'object');
  if (/^[mM]ath\./.test(calleeOf(call)) && !/^is/i.test(name)) return 'number';
  if (name === 'reduce') return given[1] && sortOf(given[1], depth + 1);
  if (receiver && /^(map|filter|sort|reverse)$/.test(name)) return 'list';
  if (receiver && /^(slice|concat)$/.test(name)) return sortOf(receiver, depth + 1) ?? 'list';
  if (/^(min|max)$/.test(name)) return given.map((one) => sortOf(one, depth + 1)).find((sort) => sort === 'number');
  return RESULTS.find(([pattern]) => pattern.test(name))?.[1];
}

export function sortOf(expression: Node, depth = 0): Sort | undefined {
  const node = bare(expression);
  if (STRING.test(node.type)) return 'text';
  if (NUMBER.test(node.type)) return node.text.includes('.') ? 'fraction' : 'number';
  if (BOOLEAN.test(node.type) || /^(not|comparison)_operator$/.test(node.type)) return 'boolean';
  if (/^(array|list|list_comprehension)$/.test(node.type)) return 'list';
  if (node.type === 'unary_expression' && node.text.startsWith('!')) return 'boolean';
  if (field(node, 'property', 'field')?.text.match(/^(length|size)$/)) return 'number';
  if (depth > DEEPEST) return undefined;
  if (node.type === 'identifier') return sortOfName(node, depth);
  if (CALL.test(node.type)) return sortOfCall(node, depth);
  if (!BINARY.test(node.type)) return undefined;
  const sign = operatorOf(node)?.text ?? '';
  if (/^([=!]==?|[<>]=?|instanceof|in)$/.test(sign)) return 'boolean';
  const sides = partsOf(node).map((side) => sortOf(side, depth + 1));
  if (/^(&&|\|\||and|or|\?\?)$/.test(sign)) return sides.at(-1);
  const known = (['text', 'list', 'fraction', 'number'] as const).find((sort) => sides.includes(sort));
  return known ?? (/^[-*/%]+$/.test(sign) ? 'number' : undefined);
}
