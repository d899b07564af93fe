// Functions that stand in for work that was not done.
import type { DiffFinding } from '../../core/findings/diff';
import { ancestorsOf, childrenOf, field, lineOf, nodesIn } from '../syntax/parser';
import type { Node } from '../syntax/parser';
import { anyOf, findingAt, hasNewLine, isTestCode, matchesInCode } from './new-code';
import type { ParsedCode } from './new-code';
import { COMMENTS, FUNCTIONS, functionAround, isConstant, nameOf, statementsOf } from './trees';

const GIVES_UP = anyOf(
  /\b(throw|raise|panic|errors\.New|fmt\.Errorf|Err|reject)\b.*([Nn]ot[ _](yet )?[Ii]mplemented|[Uu]nimplemented|\bTODO\b|[Ii]mplement me)/,
  /\b(todo|unimplemented)!\s*[([{]|\braise NotImplementedError\b|\bthrow new NotImplemented\w*/,
);
const DOES_NOTHING = /^(pass|\.\.\.|return;?|_ = \w+|let _ = .*|void \w+;?|del \w+)$/;
const MEANT_TO_BE_EMPTY =
  /no_?op|nop$|^_|^(on|visit|before|after)[A-Z_]|^(constructor|main|init|close|dispose)$|^(empty|null|default|always|never|ignore|dummy|fake|mock)/i;
const ABSTRACT = /abstract|overload|\bABC|Protocol|\bBase|Base\b|Interface|Mixin/i;
const TYPES =
  /^(class_definition|class_declaration|abstract_class_declaration|class|impl_item|trait_item|interface_declaration|object_creation_expression|object)$/;

function headOf(declaration: Node): string {
  const whole = declaration.parent?.type === 'decorated_definition' ? declaration.parent : declaration;
  return whole.text.slice(0, (field(declaration, 'body') ?? declaration).startIndex - whole.startIndex);
}

function ownerOf(declaration: Node): Node | undefined {
  return ancestorsOf(declaration).find(({ type }) => TYPES.test(type));
}

function isAbstract(declaration: Node): boolean {
  const owner = ownerOf(declaration);
  if (/@.*(abstract|overload)/.test(headOf(declaration))) return true;
  return owner !== undefined && (/^(trait|interface)/.test(owner.type) || ABSTRACT.test(headOf(owner)));
}

/** An interface may ask for a method that one of its types has no use for. */
function mayFillInterface(declaration: Node): boolean {
  const owner = ownerOf(declaration);
  if (field(declaration, 'receiver') || /^\s*@|\boverride\b/.test(headOf(declaration))) return true;
  return owner !== undefined && (/^object/.test(owner.type) || /\b(extends|implements|for)\b|\(\w/.test(headOf(owner)));
}

function takesInput(declaration: Node): boolean {
  const parameters = field(declaration, 'parameter') ?? field(declaration, 'parameters');
  const each = parameters?.type === 'identifier' ? [parameters] : childrenOf(parameters);
  return each.some(({ text }) => !/^(&?(mut )?self|cls|this)\b/.test(text));
}

function emptiness(declaration: Node): 'empty' | 'constant' | undefined {
  const body = field(declaration, 'body');
  const [first, ...others] = statementsOf(body).filter(({ text }) => !DOES_NOTHING.test(text));
  if (!body || others.length) return undefined;
  if (!first) return 'empty';
  const isResult = /^return\b/.test(first.text) || !/statement|declaration|macro/.test(first.type);
  const computes = /(?<!Ok|Some|Promise\.resolve|::from|::new|\.to_string|\.into|\.of|return |\(|^)\(|</.test(
    first.text,
  );
  return isResult && !computes && isConstant(first) && takesInput(declaration) ? 'constant' : undefined;
}

function hollowFunctions(file: ParsedCode): DiffFinding[] {
  const former = file.before?.syntax ? nodesIn(file.before.syntax.root, ...FUNCTIONS) : [];
  const wereHollow = former.filter(emptiness).map(nameOf);
  return nodesIn(file.root, ...FUNCTIONS).flatMap((declaration) => {
    const name = hasNewLine(file, declaration) && nameOf(declaration);
    const hollow = name && !MEANT_TO_BE_EMPTY.test(name) && emptiness(declaration);
    if (!hollow || isTestCode(file, declaration) || isAbstract(declaration) || functionAround(declaration)) return [];
    if (wereHollow.includes(name)) return [];
    const isExplained =
      hollow === 'empty' && nodesIn(declaration, ...COMMENTS, 'string').length > 0 && !takesInput(declaration);
    const givesNamedValue = /\breturn .*\b(?!None|True|False|Ok|Some|Promise)[A-Z]\w{3,}[\s;}]*$/.test(
      declaration.text,
    );
    const kind = mayFillInterface(declaration) || isExplained || givesNamedValue ? 'possible-stub' : 'stub';
    return [findingAt(file, kind, lineOf(declaration))];
  });
}

export function scanStubs(file: ParsedCode): DiffFinding[] {
  const refusals = matchesInCode(file, GIVES_UP).flatMap((node) => {
    const declaration = functionAround(node);
    if (isTestCode(file, node) || (declaration && isAbstract(declaration))) return [];
    // In Python this is also how a class leaves a method to its subclasses.
    const leftToSubclass =
      declaration &&
      ownerOf(declaration) &&
      statementsOf(field(declaration, 'body')).length === 1 &&
      /NotImplementedError(\(\))?\s*$|subclass|overrid/i.test(file.lines[lineOf(node) - 1]!);
    return [findingAt(file, leftToSubclass ? 'possible-stub' : 'stub', lineOf(node))];
  });
  return [...refusals, ...hollowFunctions(file)];
}
