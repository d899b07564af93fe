// The same few questions, asked of the trees of five languages.
import { ancestorsOf, attributesOf, childrenOf, field, lineageOf, nodesIn } from '../syntax/parser';
import type { Node } from '../syntax/parser';

export const COMMENTS = ['comment', 'line_comment', 'block_comment'];
export const FUNCTIONS = [
  'function_declaration',
  'function_expression',
  'arrow_function',
  'method_definition',
  'function_definition',
  'method_declaration',
  'function_item',
];
const STRINGS = ['string', 'template_string', 'string_literal', 'raw_string_literal', 'interpreted_string_literal'];
const NUMBERS = [
  'number',
  'integer',
  'float',
  'int_literal',
  'integer_literal',
  'float_literal',
  'decimal_integer_literal',
  'decimal_floating_point_literal',
];

export type Value = string | number;

/** Whether a token is text for people or data, and not code. */
export function isProse(token: Node): boolean {
  return [token, token.parent].some((node) => /comment|string|regex|jsx_text/.test(node?.type ?? ''));
}

export function stringsIn(node: Node): Node[] {
  return nodesIn(node, ...STRINGS).filter((found) => found.isNamed && !isDocstring(found));
}

export function literalsIn(node: Node): Node[] {
  return [...stringsIn(node), ...nodesIn(node, ...NUMBERS).filter((found) => found.isNamed)];
}

export function textOf(literal: Node): string {
  return literal.text.replace(/^[a-z]*#*("""|'''|["'`])([^]*)\1#*$/i, '$2').replace(/\\(["'\\])/g, '$1');
}

export function valueOf(literal: Node): Value {
  if (!NUMBERS.includes(literal.type)) return textOf(literal);
  const digits = literal.text.replaceAll('_', '');
  return Number.isNaN(Number(digits)) ? parseFloat(digits) : Number(digits);
}

function isDocstring(node: Node): boolean {
  return node.type === 'string' && node.parent?.type === 'expression_statement';
}

/** What a block does, without comments and docstrings. An expression is its own only statement. */
export function statementsOf(body: Node | undefined): Node[] {
  if (!body) return [];
  if (!/^(statement_block|block|statement_list)$/.test(body.type)) return [body];
  return childrenOf(body)
    .filter((child) => !COMMENTS.includes(child.type) && !isDocstring(child.firstNamedChild ?? child))
    .flatMap(statementsOf);
}

export function functionAround(node: Node): Node | undefined {
  return ancestorsOf(node).find(({ type }) => FUNCTIONS.includes(type) || /lambda|func_literal|closure/.test(type));
}

/** Missing for a function that is only passed to another. */
export function nameOf(declaration: Node): string | undefined {
  const holder = declaration.parent?.type === 'variable_declarator' ? declaration.parent : declaration;
  return field(holder, 'name')?.text;
}

/** Whether its value depends on no variable. Constructors, macros and capitalised constants do not count. */
export function isConstant(node: Node): boolean {
  return nodesIn(node, 'identifier', 'shorthand_property_identifier', 'this', 'self', 'super').every(
    (name) =>
      /^([A-Z]|(dict|list|set|tuple|vec)$)/.test(name.text) ||
      (name.parent?.type === 'keyword_argument' && field(name.parent, 'name')?.id === name.id),
  );
}

const TEST_ATTRIBUTE = /^#\[(cfg\((all\()?test\b|(\w+::)?\w*test\b)/;

/** Rust keeps tests beside the source, under an attribute. */
export function isInlineTest(node: Node): boolean {
  return lineageOf(node).some(
    (item) => item.type.endsWith('_item') && attributesOf(item).some(({ text }) => TEST_ATTRIBUTE.test(text)),
  );
}
