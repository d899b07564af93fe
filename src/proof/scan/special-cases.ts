// Finds where source answers particular values with particular values: in branches, tables and bare comparisons.
import { ancestorsOf, field, nodesIn, partsOf } from '../syntax/parser';
import type { Node } from '../syntax/parser';
import { functionAround, isConstant, literalsIn, statementsOf, valueOf } from './trees';
import type { Value } from './trees';

export interface SpecialCase {
  node: Node;
  form: 'branch' | 'table' | 'verdict';
  /** The function or table that it shares with its siblings. */
  group: number;
  /** The values that it looks for. With `either`, one of them is enough. */
  inputs: Value[];
  either: boolean;
  /** It looks for its inputs inside a text. */
  partial: boolean;
  /** Empty for an answer such as true, null or an error. */
  answers: Value[];
}

type Shape = [form: SpecialCase['form'], keys: (Node | undefined)[], result: Node | undefined];

const BRANCHES = ['if_statement', 'elif_clause', 'if_expression', 'ternary_expression', 'conditional_expression'];
const ARMS = [
  'switch_case',
  'expression_case',
  'case_clause',
  'match_arm',
  'switch_rule',
  'switch_block_statement_group',
];
const ENTRIES = ['pair', 'keyed_element', 'array', 'tuple', 'tuple_expression'];
const LOOKS_FOR_VALUE = /==|\bin\b|equal|\b(includes|contains|has|starts_?with|ends_?with|matches)!?\(|^case\b/i;
const IS_GENERAL = /!=|\s[<>]=?\s|\s%\s|\btypeof\b|\bnot in\b/;

function shapeOf(node: Node): Shape | undefined {
  const children = partsOf(node);
  if (node.type === 'conditional_expression') return ['branch', [children[1]], children[0]];
  if (BRANCHES.includes(node.type)) return ['branch', [field(node, 'condition')], field(node, 'consequence')];
  if (ARMS.includes(node.type)) {
    const body = children.filter(({ type }) => type !== 'break_statement');
    return body.length > 1 ? ['branch', [body[0]], body.at(-1)] : undefined;
  }
  if (ENTRIES.includes(node.type)) {
    const isRow = /pair|keyed/.test(node.type) || /array|list|tuple/.test(node.parent?.type ?? '');
    // An object that is passed on or returned is a value, and no table to look in.
    const isValue = node.type === 'pair' && /^(argument|return)/.test(node.parent?.parent?.type ?? '');
    return isRow && !isValue && children.length > 1 ? ['table', children.slice(0, -1), children.at(-1)] : undefined;
  }
  return nodesIn(node, ...BRANCHES).length ? undefined : ['verdict', [children[0]], undefined];
}

/** The names that the file gives to fixed values, since an answer may hide behind one. */
function constantsOf(root: Node): Map<string, Node> {
  const declarations = nodesIn(root, 'variable_declarator', 'assignment', 'const_spec', 'const_item');
  return new Map(
    declarations.flatMap((declaration): [string, Node][] => {
      const [name, value] = [field(declaration, 'name', 'left'), field(declaration, 'value', 'right')];
      return name && value && !functionAround(declaration) && isConstant(value) ? [[name.text, value]] : [];
    }),
  );
}

function withoutLiterals(node: Node): string {
  return literalsIn(node).reduce((text, literal) => text.replace(literal.text, '0'), node.text);
}

/** An index, a length, a property's name and the separator of a `join` are not among a test's values. */
function isIncidental(literal: Node): boolean {
  const [parent, call] = ancestorsOf(literal);
  if (/subscript|index_expression|array_access/.test(parent?.type ?? '')) return true;
  if (/^(\S+\.(length|size|len)(\(\))?|len\(\S+\)) ===? \d+$/.test(parent?.text ?? '')) return true;
  if (parent?.type === 'attribute' || (literal.type === 'template_string' && literal.text.includes('${'))) return true;
  return /\b(join|split|get|slice|charAt|Sprintf)$/i.test(field(call, 'function', 'name')?.text ?? '');
}

/** The fixed value that a branch ends with. */
function fixedResultOf(result: Node): Node | undefined {
  const last = statementsOf(result).at(-1);
  const inner = last?.type === 'expression_statement' ? (last.firstNamedChild ?? last) : last;
  const value = /^assignment/.test(inner?.type ?? '') ? field(inner, 'right') : inner;
  return value && isConstant(value) && !/^(break|continue|pass)\b/.test(value.text) ? value : undefined;
}

export function specialCasesIn(root: Node): SpecialCase[] {
  const constants = constantsOf(root);
  const literalsBehind = (node: Node): Node[] =>
    [node, ...nodesIn(node, 'identifier').flatMap(({ text }) => constants.get(text) ?? [])].flatMap(literalsIn);

  return nodesIn(root, ...BRANCHES, ...ARMS, ...ENTRIES, 'return_statement').flatMap((node): SpecialCase[] => {
    const [form, maybeKeys = [], result] = shapeOf(node) ?? [];
    const keys = maybeKeys.filter((key) => key !== undefined);
    if (!form || !keys[0]) return [];
    const isCondition = form !== 'table' && !ARMS.includes(node.type);
    const code = isCondition && keys[0].text.length < 600 ? withoutLiterals(keys[0]) : '';
    if (isCondition && (!LOOKS_FOR_VALUE.test(code) || IS_GENERAL.test(code))) return [];
    const fixed = result && fixedResultOf(result);
    if (result && !fixed) return [];
    const inputs =
      keys[0].type === 'property_identifier'
        ? [keys[0].text]
        : keys.flatMap(literalsBehind).flatMap((literal) => (isIncidental(literal) ? [] : [valueOf(literal)]));
    const answers = fixed && !/^(throw|raise)\b/.test(fixed.text) ? literalsBehind(fixed).map(valueOf) : [];
    const group = (form === 'table' ? node.parent : functionAround(node)) ?? root;
    const either = isCondition
      ? /\|\||\b(or|in|includes|contains|has)\b/.test(code)
      : form !== 'table' && !/[([]/.test(withoutLiterals(keys[0]));
    const partial = /\b0 in\b|(includes|contains|starts_?with|ends_?with)\(0/i.test(code);
    return inputs.length ? [{ node, form, group: group.id, inputs, either, partial, answers }] : [];
  });
}
