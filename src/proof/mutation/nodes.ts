// The five grammars name the same things differently. This is what the mutations ask of all of them.
import { ancestorsOf, field, type Language, type Node, partsOf } from '../syntax/parser';

export type Operator =
  | 'boundary'
  | 'condition'
  | 'arithmetic'
  | 'call'
  | 'value'
  | 'removal'
  | 'connector'
  | 'equality'
  | 'literal'
  /** Nearly any test that runs the line notices it, so it says little. */
  | 'blunt';

export interface Edit {
  operator: Operator;
  start: number;
  end: number;
  replacement: string;
}

export const FUNCTION =
  /^(function(_declaration|_definition|_expression|_item)?|generator_function\w*|arrow_function|method_de\w+|constructor_declaration|func_literal|lambda(_expression)?|closure_expression)$/;
export const IF = /^(if_statement|if_expression|elif_clause)$/;
export const TERNARY = /^(ternary|conditional)_expression$/;
export const LOOP = /^(while_statement|while_expression|loop_expression|do_statement|for_statement)$/;
export const BLOCK = /^(block|statement_block|statement_list|constructor_body|program|module)$/;
export const CALL =
  /^(call|call_expression|method_invocation|macro_invocation|new_expression|object_creation_expression)$/;
export const BINARY = /^(binary_expression|binary_operator|boolean_operator|comparison_operator)$/;
export const ASSIGNMENT = /^((augmented_)?assignment(_expression|_statement)?|compound_assignment_expr)$/;
const DECLARATION =
  /^(variable_declarator|short_var_declaration|var_spec|const_spec|let_declaration|const_item|static_item|(public_)?field_definition)$/;
export const PAIR =
  /^(pair|keyword_argument|keyed_element|field_initializer|(typed_)?default_parameter|assignment_pattern)$/;
export const STRING = /^(string|template_string|(interpreted_|raw_)?string_literal)$/;
export const NUMBER = /^(number|integer|float|(int|integer|float|decimal_integer|decimal_floating_point)_literal)$/;
export const BOOLEAN = /^(true|false|boolean_literal)$/;

export function enclosing(node: Node, type: RegExp): Node | undefined {
  return ancestorsOf(node).find((above) => type.test(above.type));
}

export function isOneLine(node: Node): boolean {
  return node.startPosition.row === node.endPosition.row;
}

/** Without parentheses and other wrappers of one expression. */
export function bare(node: Node): Node {
  const [only, more] = partsOf(node);
  const wraps = /^(parenthesized_expression|expression_list|literal_element|expression_statement)$/.test(node.type);
  return wraps && only && !more ? bare(only) : node;
}

export function statementsOf(body: Node | undefined): Node[] {
  if (!body) return [];
  return BLOCK.test(body.type) ? partsOf(body).flatMap(statementsOf) : [body];
}

/** What a call calls, as in `logger.info`. */
export function calleeOf(call: Node): string {
  const list = field(call, 'arguments') ?? partsOf(call).at(-1);
  return call.text.slice(0, (list?.startIndex ?? call.endIndex) - call.startIndex).replace(/\s+/g, '');
}

/** The last name in what a call calls. */
export function calledName(call: Node): string {
  return /(\w+!?)(::<.*>|<.*>)?$/.exec(calleeOf(call))?.[1] ?? '';
}

export function operatorOf(node: Node): Node | undefined {
  return field(node, 'operator', 'operators');
}

export function conditionOf(node: Node): Node | undefined {
  if (node.type === 'conditional_expression') return partsOf(node)[1];
  const found = field(node, 'condition') ?? field(partsOf(node)[0], 'condition');
  return found && bare(found);
}

/** The two sides of a declaration, an assignment, or a named argument or property. */
export function bindingOf(node: Node): { name: Node; value: Node } | undefined {
  if (![ASSIGNMENT, DECLARATION, PAIR].some((type) => type.test(node.type))) return undefined;
  const name = field(node, 'left', 'name', 'pattern', 'key', 'field', 'property');
  const value = field(node, 'right', 'value');
  return name && value && { name, value: bare(value) };
}

/** No compiler checks its types, so a mutant need not keep to them. */
export function isDynamic(language: Language): boolean {
  return language === 'javascript' || language === 'python';
}

export function truth(value: boolean, language: Language): string {
  return language === 'python' ? (value ? 'True' : 'False') : String(value);
}

/** Its text, fit to stand beside any operator. */
export function operand(node: Node): string {
  const loose =
    /binary|operator|ternary|conditional|lambda|arrow|await|yield|assign|as_exp|cast|instanceof|unary|range/;
  return loose.test(node.type) ? `(${node.text})` : node.text;
}

export function replace(operator: Operator, node: Node, replacement: string): Edit {
  return { operator, start: node.startIndex, end: node.endIndex, replacement };
}

export function insert(operator: Operator, at: number, replacement: string): Edit {
  return { operator, start: at, end: at, replacement };
}
