// What the declaration of a test holds, in any language.
import { ancestorsOf, childrenOf, field, isWithin, type Node, nodesIn } from '../syntax/parser';
import { CALLS, chainOf, IFS } from './code';

export interface Declaration {
  node: Node;
  /** Missing where the test is only announced, or a macro or another function stands for it. */
  body?: Node;
  titles: string[];
  skips: Skip[];
  only?: Node;
  /** A mark that checks by itself, such as `#[should_panic]`. */
  expects?: Node;
  /** What it uses from outside its own node: attributes, and the tables of the loops and groups around it. */
  around: Node[];
}

export interface Skip {
  node: Node;
  /** The code that decides. Missing where it always skips. */
  condition?: string;
}

const SKIP_CALL =
  /^((t|ctx|context|this|test|pytest)\.(skip|todo|xfail|importorskip)|self\.skipTest|\w+\.Skip(f|Now)?|(\w+\.)?assume[A-Z]\w+)$/;

/** A title that is computed is written as a template, with `${…}` for what is not known. */
export function titleOf(node: Node): string {
  if (/string/.test(node.type)) return node.text.slice(1, -1).replace(/\\(["'`\\])/g, '$1');
  if (node.type === 'binary_expression') return childrenOf(node).map(titleOf).join('');
  return `\${${node.text.replace(/\W+/g, ' ')}}`;
}

export function skipsInBody(body: Node | undefined): Skip[] {
  if (!body || !/skip|todo|xfail|assume/i.test(body.text)) return [];
  return nodesIn(body, ...CALLS)
    .filter((call) => SKIP_CALL.test(chainOf(call).names.join('.')))
    .map((node) => {
      const guard = ancestorsOf(node).find(
        (up) => isWithin(up, body) && (IFS.includes(up.type) || /except|catch|case/.test(up.type)),
      );
      const asks = /^[\w.]*(assume|importorskip)/.test(node.text) ? node : undefined;
      return { node, condition: (field(guard, 'condition') ?? guard ?? asks)?.text };
    });
}
