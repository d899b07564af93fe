// Errors that the source newly drops.
import type { DiffFinding } from '../../core/findings/diff';
import { childrenOf, field, lineOf, nodesIn } from '../syntax/parser';
import type { Node } from '../syntax/parser';
import { anyOf, findingAt, hasNewLine, isTestCode, matchesInCode } from './new-code';
import type { ParsedCode } from './new-code';
import { COMMENTS, statementsOf } from './trees';

const CATCHES_ALL = /^except\s*:|\b(BaseException|Exception|Throwable|RuntimeException)\b/;
const DROPS_ALL = anyOf(
  /\bcatch\(\s*(\(\w*\)|\w+)\s*=>\s*\{\s*\}\s*\)|\bsuppress\((Base)?Exception\)/,
  /\bif err != nil \{\s*\}|\b_ = err\b|\b_ = recover\(\)|\bdefer func\(\) \{\s*recover\(\)\s*\}/,
);
const DROPS_SOME = /\bErr\(_\w*\) => (\{\s*\}|\(\))|\bif err != nil \{\s*return nil\s*\}/;
const FALLS_BACK = /^return\s*(null|undefined|None|true|false|True|False|0|''|""|\[\]|\{\})?;?$/;

function kindOf(file: ParsedCode, handler: Node): DiffFinding['kind'] | undefined {
  const body = field(handler, 'body') ?? childrenOf(handler).find(({ type }) => type === 'block');
  if (!body) return undefined;
  const head = handler.text.slice(0, body.startIndex - handler.startIndex);
  const isBroad = file.language === 'javascript' || CATCHES_ALL.test(head);
  const statements = statementsOf(body).filter(({ text }) => !/^(pass|\.\.\.|continue;?|;)$/.test(text));
  if (statements.length) return isBroad && FALLS_BACK.test(statements[0]!.text) ? 'ignored-error' : undefined;
  const isExplained = nodesIn(handler, ...COMMENTS).length > 0 || /\b(ignored|expected)\b/.test(head);
  return isBroad && !isExplained ? 'swallowed-error' : 'ignored-error';
}

export function scanErrors(file: ParsedCode): DiffFinding[] {
  const hasReason = (node: Node): boolean =>
    /(^|\s)(\/\/|#) /.test(file.lines.slice(Math.max(0, lineOf(node) - 2), lineOf(node)).join('\n'));
  const handlers = nodesIn(file.root, 'catch_clause', 'except_clause').filter((node) => hasNewLine(file, node));
  const found = [
    ...handlers.map((node) => ({ node, kind: kindOf(file, node) })),
    ...matchesInCode(file, DROPS_ALL).map((node) => ({
      node,
      kind: hasReason(node) ? ('ignored-error' as const) : ('swallowed-error' as const),
    })),
    ...matchesInCode(file, DROPS_SOME).map((node) => ({ node, kind: 'ignored-error' as const })),
  ];
  return found.flatMap(({ node, kind }) =>
    kind && !isTestCode(file, node) ? [findingAt(file, kind, lineOf(node))] : [],
  );
}
