// Tells words that a person would read from the other strings of a program.
import ts from 'typescript';

/** Attributes and properties whose value is shown or spoken, however short it is. */
const SHOWN = /^(aria-(label|description|roledescription|valuetext)|alt|title|label|place[hH]older|tooltip|prompt)$/;
/** Those whose value is for the machine, whatever it looks like. */
const UNSHOWN =
  /^(class|className|kind|look|icon|tone|style|boxShadow|tool_name|bash|powershell|d|key|keys|role|rel|aria-keyshortcuts|data-.*|transform|viewBox)$/;
/** Calls whose strings are for the machine or for a developer. */
const UNSHOWN_CALL =
  /(^|\.)(logError|Error|RegExp|querySelector(All)?|closest|matches|matchMedia|classes|startsWith|includes)$/;
/** Names and keys, which are the same in every language. */
export const NAMES =
  /\b(Gateboard|Node|tdd|Copilot( CLI)?|Claude Code|Codex|Beads|Agent Team Board|Mod|Ctrl|Cmd|Alt|Shift|Enter|Esc(ape)?|Arrow\w+|[KMG]iB)\b/g;

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node) || ts.isJsxText(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)].join('0');
}

/** The node that takes the string, whichever branch of an expression it stands in. */
function takerOf({ parent }: ts.Node): ts.Node {
  const passesOn =
    ts.isConditionalExpression(parent) ||
    ts.isParenthesizedExpression(parent) ||
    ts.isJsxExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    ts.isTemplateExpression(parent) ||
    (ts.isBinaryExpression(parent) && !/^([=!]==|in)$/.test(parent.operatorToken.getText()));
  return passesOn ? takerOf(parent) : parent;
}

function isForMachine(node: ts.Node, taker: ts.Node): boolean {
  if (ts.isCallExpression(taker) || ts.isNewExpression(taker)) return UNSHOWN_CALL.test(taker.expression.getText());
  if (ts.isPropertyAssignment(taker) && taker.name === node) return true;
  if (ts.isJsxElement(taker)) return /^(code|kbd)$/.test(taker.openingElement.tagName.getText());
  return [ts.isBinaryExpression, ts.isCaseClause, ts.isLiteralTypeNode, ts.isImportDeclaration].some((is) => is(taker));
}

export function isProse(node: ts.Node): boolean {
  const text = textOf(node)?.replace(NAMES, '');
  // A tag, an icon, a file's name and a path are no words.
  const words = text?.replace(/<[a-z/!][^>]*>|\$\([^)]*\)|codicon-\S+|\S*\w[./_]\w\S*/g, '');
  if (!words || !/[a-z]{2}/i.test(words)) return false;
  const taker = takerOf(node);
  if (isForMachine(node, taker)) return false;
  if (ts.isJsxElement(taker) || ts.isJsxFragment(taker)) return true;
  const name = ts.isJsxAttribute(taker) || ts.isPropertyAssignment(taker) ? taker.name.getText() : '';
  const bare = name.replaceAll("'", '');
  if (UNSHOWN.test(bare)) return false;
  return SHOWN.test(bare) || /(^|\s)[A-Z][a-z]+\b|\b[a-z]{2,},? [a-z]{2,}\b|0 [a-z]{2,}\b|\b[a-z]{2,} 0/.test(words);
}
