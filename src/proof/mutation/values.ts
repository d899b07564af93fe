// Wrong values: for what is returned, for what is given a name, and for literals.
import { field, isWithin, type Language, type Node, nodesIn, partsOf } from '../syntax/parser';
import {
  bare,
  BINARY,
  bindingOf,
  BOOLEAN,
  CALL,
  calleeOf,
  type Edit,
  enclosing,
  FUNCTION,
  IF,
  insert,
  isDynamic,
  isOneLine,
  NUMBER,
  operand,
  operatorOf,
  PAIR,
  replace,
  statementsOf,
  STRING,
  truth,
} from './nodes';
import { type Sort, sortOf, sortOfType } from './sorts';

/** Added to a text to make it wrong. */
const JUNK = 'XX';
const NULL_OF = { javascript: 'undefined', python: 'None', java: 'null', go: 'nil', rust: 'None' };
const NULL = /^(null|undefined|None|nil)$/;
/** An encoding, a directive or a file mode, with its quotes. A wrong one crashes or changes nothing. */
const TECHNICAL_TEXT = /^.(utf-?8|ascii|use \w+|[rwa]b?).$/i;

function isLiteral(node: Node): boolean {
  return [STRING, NUMBER, BOOLEAN].some((type) => type.test(node.type)) || node.type === 'regex';
}

function otherLiteral(node: Node, language: Language): Omit<Edit, 'operator'> | undefined {
  if (BOOLEAN.test(node.type)) return replace('literal', node, truth(!/true/i.test(node.text), language));
  if (NUMBER.test(node.type)) {
    const [, whole, rest = ''] = /^(0|[1-9][\d_]*?)((\.\d*)?(_?[a-zA-Z]\d*|[iu]size)?)$/.exec(node.text) ?? [];
    if (whole === undefined)
      return /^0x[\da-f]+$/i.test(node.text)
        ? replace('literal', node, `0x${(BigInt(node.text) ^ 1n).toString(16)}`)
        : undefined;
    const value = BigInt(whole.replaceAll('_', ''));
    // One more would not fit the type whose largest value this is.
    const isLargest = value > 100n && (value & (value + 1n)) === 0n;
    return replace('literal', node, `${isLargest ? value - 1n : value + 1n}${rest}`);
  }
  const opening = /^\w*#*("""|'''|["'`/])/.exec(node.text)?.[0];
  if (!opening || TECHNICAL_TEXT.test(node.text) || (language === 'java' && opening === '"""')) return undefined;
  return insert('literal', node.startIndex + opening.length, JUNK);
}

export function literalEdits(node: Node, language: Language): Edit[] {
  const parent = isLiteral(node) ? node.parent : null;
  if (!parent) return [];
  const isKey =
    isWithin(node, bindingOf(parent)?.name) || isWithin(node, field(enclosing(node, /^keyed_element$/), 'key'));
  const isLabel = /case|pattern|switch_label|field_declaration|^expression_statement$|^concatenated_string$/;
  const isInMacro = parent.type === 'token_tree' && !/^(format|vec|write|writeln)!/.test(parent.parent?.text ?? '');
  if (isKey || isInMacro || (isLabel.test(parent.type) && !PAIR.test(parent.type))) return [];
  if (enclosing(node, /^for_clause$/) || /^typeof /.test(parent.text)) return [];
  // One more than a limit is the boundary over again, and an index or a key that is wrong just crashes.
  if (BINARY.test(parent.type) && /^[<>]/.test(operatorOf(parent)?.text ?? '')) return [];
  const isOperand = /argument|subscript|index/.test(parent.type) && !PAIR.test(parent.type) && node.type !== 'regex';
  const edit = otherLiteral(node, language);
  return edit ? [{ ...edit, operator: isOperand ? 'blunt' : 'literal' }] : [];
}

/** Go does not compile with a variable or an import that nothing uses. */
function leavesNothingUnused(gone: Node): boolean {
  const scope = enclosing(gone, FUNCTION) ?? gone.tree.rootNode;
  const others = (within: Node, name: string): Node[] =>
    nodesIn(within, 'identifier', 'package_identifier').filter((one) => one.text === name && !isWithin(one, gone));
  return nodesIn(gone, 'identifier').every((name) => {
    const [first, second] = others(scope, name.text);
    const isLocal = /expression_list|var_spec/.test(first?.parent?.type ?? '');
    if (isLocal) return second !== undefined;
    return name.parent?.type !== 'selector_expression' || others(gone.tree.rootNode, name.text).length > 0;
  });
}

function ofSameSort(node: Node, sort: Sort | undefined, language: Language): string | undefined {
  const text = operand(node);
  if (sort === 'number') return `${text} + 1`;
  if (sort === 'fraction') return `${text} + ${language === 'rust' ? '1.0' : '1'}`;
  if (sort === 'text') return `${text} + "${JUNK}"`;
  if (sort === 'boolean') return language === 'python' ? `not ${text}` : `!${text}`;
  if (sort !== 'list') return undefined;
  if (node.text === '[]') return `[${NULL_OF[language]}]`;
  return { javascript: `${text}.slice(1)`, python: `${text}[1:]` }[language as string];
}

/** `type` is the declared one, or empty. */
function wrongValue(expression: Node, type: string, language: Language): Edit[] {
  const node = bare(expression);
  if (isLiteral(node)) return literalEdits(node, language).map((edit) => ({ ...edit, operator: 'value' }));
  if (FUNCTION.test(node.type) || (/^(class|await|yield)/.test(node.type) && !isDynamic(language))) return [];
  const [inner] = partsOf(field(node, 'arguments'));
  if (language === 'rust' && inner && /^(Ok|Some)$/.test(calleeOf(node)))
    return wrongValue(inner, /^[\w:]+<([^,]+?)(,.*)?>$/.exec(type)?.[1] ?? '', language);
  const guessed = isDynamic(language) || (!type && language !== 'rust') ? sortOf(node) : undefined;
  const same = NULL.test(node.text) ? undefined : ofSameSort(node, sortOfType(type) ?? guessed, language);
  // These take their type from where they stand, which an operator would hide.
  const isInferred = language === 'rust' && /\.(parse|into|try_into|sum|product|collect)\(\)/.test(node.text);
  if (same && isInferred)
    return [replace('value', node, `{ let it: ${type} = ${node.text}; ${same.replace(operand(node), 'it')} }`)];
  if (same) return [replace('value', node, same)];
  if (NULL.test(node.text)) return isDynamic(language) ? [replace('value', node, '1')] : [];
  if (language === 'go') {
    const canBeNil = /^(error$|\*|\[\]|map\[)/.test(type) && leavesNothingUnused(node);
    return canBeNil ? [replace(type === 'error' && node.text !== 'err' ? 'value' : 'blunt', node, 'nil')] : [];
  }
  if (language === 'rust') {
    const empty = { Option: 'None', Vec: 'Vec::new()', '&str': '""' }[type.replace(/<.*|'\w+ /g, '')];
    return empty && empty !== node.text ? [replace('blunt', node, empty)] : [];
  }
  const canBeNull = isDynamic(language) || /^[A-Z]|\]$/.test(type);
  return canBeNull ? [replace('blunt', node, NULL_OF[language])] : [];
}

function resultTypes(owner: Node | undefined): string[] {
  const declared = field(owner, 'return_type', 'result', 'type');
  if (declared?.type !== 'parameter_list') return [declared?.text.replace(/^:\s*Promise<(.*)>$/, '$1') ?? ''];
  return partsOf(declared).map((one) => field(one, 'type')?.text ?? '');
}

/** Whether a Rust expression is the value of its function. */
function isTail(node: Node): boolean {
  const { parent } = node;
  if (!parent || node.text.endsWith(';')) return false;
  if (parent.type === 'function_item') return node.type === 'block';
  if (parent.type === 'block') return statementsOf(parent).at(-1)?.id === node.id && isTail(parent);
  if (parent.type === 'match_arm') return field(parent, 'value')?.id === node.id && isTail(parent);
  if (IF.test(parent.type) || parent.type === 'match_expression')
    return field(parent, 'condition', 'value')?.id !== node.id && isTail(parent);
  return /^(else_clause|match_block|expression_statement)$/.test(parent.type) && isTail(parent);
}

function returnedBy(node: Node, language: Language): Node | undefined {
  if (/^return_(statement|expression)$/.test(node.type)) return partsOf(node)[0];
  if (language === 'rust')
    return !/block|^if_|^match_|^else_|statement|^loop|^(for|while)_/.test(node.type) && isTail(node)
      ? node
      : undefined;
  const body = /^(arrow_function|lambda)$/.test(node.type) ? field(node, 'body') : undefined;
  return body?.type === 'statement_block' || /argument/.test(node.parent?.type ?? '') ? undefined : body;
}

export function returnEdits(node: Node, language: Language): Edit[] {
  const returned = returnedBy(node, language);
  if (!returned) return [];
  const types = resultTypes(FUNCTION.test(node.type) ? node : enclosing(node, FUNCTION));
  const values = returned.type === 'expression_list' ? partsOf(returned) : [returned];
  if (language === 'go' && values.length !== types.length) return [];
  // Beside an error, Go's other results mean nothing.
  const fails = types.at(-1) === 'error' && !/^(nil|err)$/.test(values.at(-1)?.text ?? '');
  const edits = values.flatMap((value, at) =>
    fails && at < values.length - 1 ? [] : wrongValue(value, types[at] ?? '', language),
  );
  if (isOneLine(returned) || language !== 'javascript' || /^\(|^\{/.test(returned.text)) return edits;
  return [...edits, insert('blunt', returned.startIndex, 'void ')];
}

export function bindingEdits(node: Node, language: Language): Edit[] {
  const binding = bindingOf(node);
  const sign = field(node, 'operator')?.text ?? '=';
  if (!binding || sign !== '=' || isLiteral(binding.value) || /,|^_$|exports/.test(binding.name.text)) return [];
  const { value } = binding;
  // A name that starts as null only waits for its value.
  if (NULL.test(value.text)) return [];
  if (value.type === 'expression_list' || (CALL.test(value.type) && /^(require|TypeVar)$/.test(calleeOf(value))))
    return [];
  const type = field(node, 'type') ?? (node.type === 'variable_declarator' ? field(node.parent, 'type') : undefined);
  const edits = wrongValue(value, type?.text.replace(/^var$/, '') ?? '', language);
  return edits.map((edit) => ({ ...edit, operator: edit.operator === 'value' ? 'literal' : edit.operator }));
}
