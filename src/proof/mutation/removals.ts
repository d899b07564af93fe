// Takes a statement away.
import { field, type Language, type Node, nodesIn } from '../syntax/parser';
import {
  ASSIGNMENT,
  bare,
  BLOCK,
  CALL,
  type Edit,
  enclosing,
  FUNCTION,
  IF,
  insert,
  isDynamic,
  isOneLine,
  replace,
} from './nodes';

const LEAVES = /^(throw|raise|continue)\b|^return\s*;?$|^return Err\(|^(panic|bail)!?\(/;
const ACTS = /^(await|await_expression|try_expression|update_expression|yield|yield_expression|unary_expression)$/;
const STATEMENT = /^(expression|throw|raise|continue|return|assignment|inc|dec|delete|send)_statement$/;
const HOUSEKEEPING =
  /^super\b|\.(close|flush|r?unlock|r?lock|done|destroy|dispose|release)\(|^(module\.)?exports\b|^Object\.freeze/i;

/** Whether the code still has a way on when this statement no longer leaves. */
function isInGuard(statement: Node): boolean {
  let above = statement.parent;
  while (above && BLOCK.test(above.type)) above = above.parent;
  return above !== null && IF.test(above.type) && !field(above, 'alternative');
}

/** Whether a compiler insists on this assignment. */
function initialises(assignment: Node): boolean {
  const name = field(assignment, 'left')?.text.replace(/^this\./, '');
  if (!/^[^=]*[^-+*/|&^%<>=]=/.test(assignment.text)) return false;
  return nodesIn(assignment.tree.rootNode, 'variable_declarator', 'let_declaration').some(
    (one) =>
      field(one, 'name', 'pattern')?.text === name &&
      !field(one, 'value') &&
      (one.parent?.type !== 'field_declaration' || /\bfinal\b/.test(one.parent.text)),
  );
}

function isRemovable(statement: Node, language: Language): boolean {
  const isCompiled = !isDynamic(language);
  const node = bare(statement);
  if (HOUSEKEEPING.test(statement.text) || /clause$/.test(language === 'go' ? (statement.parent?.type ?? '') : ''))
    return false;
  if (language === 'rust' && !statement.text.endsWith(';')) return false;
  if (LEAVES.test(statement.text)) return !isCompiled || isInGuard(statement);
  if (ASSIGNMENT.test(node.type)) {
    // Python's plain assignment declares, so without it the next line just crashes.
    const declares = node.type === 'assignment' && !/^(attribute|subscript)$/.test(field(node, 'left')?.type ?? '');
    return (
      !declares &&
      !(isCompiled && initialises(node)) &&
      !IF.test(language === 'go' ? (statement.parent?.type ?? '') : '')
    );
  }
  return CALL.test(node.type) || ACTS.test(node.type) || /^(inc|dec|delete|send)_/.test(node.type);
}

export function removalEdits(node: Node, language: Language): Edit[] {
  if (!STATEMENT.test(node.type) || !isRemovable(node, language)) return [];
  const isSetUp = /^(constructor|__init__)$/.test(field(enclosing(node, FUNCTION), 'name')?.text ?? '');
  const operator = isSetUp && ASSIGNMENT.test(bare(node).type) ? 'blunt' : 'removal';
  const inBlock = BLOCK.test(node.parent?.type ?? '');
  if (language === 'go' || language === 'rust') return [replace(operator, node, `if false { ${node.text} }`)];
  if (language === 'python')
    return [isOneLine(node) ? replace(operator, node, 'pass') : insert(operator, node.startIndex, 'if False: ')];
  if (language === 'javascript' && isOneLine(node)) return [replace(operator, node, inBlock ? ';' : '{}')];
  const fits = inBlock || (isInGuard(node) && node.parent?.parent?.type !== 'if_statement');
  return fits ? [insert(operator, node.startIndex, 'if (false) ')] : [];
}
