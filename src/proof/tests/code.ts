// Calls and tokens, read the same way in every language.
import { childrenOf, field, type Language, type Node, partsOf } from '../syntax/parser';

export const CALLS = ['call_expression', 'call', 'method_invocation', 'macro_invocation'];
export const LAMBDAS = [
  'arrow_function',
  'function_expression',
  'generator_function',
  'func_literal',
  'lambda',
  'lambda_expression',
  'closure_expression',
];
export const FUNCTIONS = [
  'function_declaration',
  'function_definition',
  'function_item',
  'method_declaration',
  'method_definition',
];
export const IFS = ['if_statement', 'if_expression'];
export const BINDINGS = [
  'variable_declarator',
  'assignment',
  'assignment_expression',
  'short_var_declaration',
  'var_spec',
  'const_spec',
  'let_declaration',
  'const_item',
  'static_item',
];

/** `expect(a).not.toBe(b)` has the names expect, not and toBe, and two calls. */
export interface Chain {
  names: string[];
  calls: Node[];
}

function receiverOf(node: Node): Node | undefined {
  if (node.type === 'non_null_expression') return childrenOf(node)[0];
  if (node.type === 'scoped_identifier') return field(node, 'path');
  if (node.type === 'field_expression') return field(node, 'value');
  if (node.type === 'selector_expression') return field(node, 'operand');
  return node.type.startsWith('subscript') ? undefined : field(node, 'function', 'object', 'macro');
}

export function chainOf(node: Node | undefined): Chain {
  const chain: Chain = { names: [], calls: [] };
  for (let link = node; link; link = receiverOf(link)) {
    const name = /^(identifier|this)$/.test(link.type) ? link : field(link, 'property', 'attribute', 'field', 'name');
    if (name) chain.names.unshift(name.text);
    if (CALLS.includes(link.type)) chain.calls.unshift(link);
  }
  return chain;
}

/** The whole chain of which `node` is a link. */
export function endOfChain(node: Node): Node {
  const { parent } = node;
  return parent && receiverOf(parent)?.id === node.id ? endOfChain(parent) : node;
}

export function argumentsOf(call: Node | undefined): Node[] {
  return partsOf(field(call, 'arguments'));
}

const TOKEN =
  /"""[^]*?"""|'''[^]*?'''|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|[\p{L}_$][\p{L}\d_$]*|[=!]==?|[<>=]=|=>|->|&&|\|\||[^\s;]/u;
const AFTER_HASH_COMMENTS = new RegExp(`#.*|(${TOKEN.source})`, 'gu');
const AFTER_SLASH_COMMENTS = new RegExp(`//.*|/\\*[^]*?\\*/|(${TOKEN.source})`, 'gu');

/** Without what a formatter changes: spacing, comments, the sort of quotes, semicolons and trailing commas. */
export function tokensOf(text: string, language: Language): string[] {
  return [...text.matchAll(language === 'python' ? AFTER_HASH_COMMENTS : AFTER_SLASH_COMMENTS)]
    .flatMap(([, token]) => token ?? [])
    .map((token) => (/^["'`]./s.test(token) ? `"${token.slice(1, -1).replace(/\\(?=["'])|\r/g, '')}"` : token))
    .filter((token, at, all) => token !== ',' || !/^[)\]}]?$/.test(all[at + 1] ?? ''));
}

export function isValue(token: string): boolean {
  return /^(["\d]|(true|false|null|nil|none|undefined)$)/i.test(token);
}

export function isName(token: string): boolean {
  return /^[\p{L}_$]/u.test(token) && !isValue(token);
}

export function isConstant(tokens: readonly string[]): boolean {
  const isKey = (at: number): boolean => tokens[at + 1] === ':';
  return tokens.every((token, at) => !token.includes('${') && (!isName(token) || token === 'not' || isKey(at)));
}

/** Splits at the separators that stand outside every bracket. */
export function splitAt(tokens: readonly string[], separator: RegExp): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token));
    if (depth === 0 && separator.test(token)) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

/** The name and the value of one of `BINDINGS`. */
export function bindingOf(node: Node): { name: string; value?: Node } {
  return { name: field(node, 'name', 'left', 'pattern')?.text ?? '', value: field(node, 'value', 'right') };
}
