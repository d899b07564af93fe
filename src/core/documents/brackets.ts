// The round brackets that change what code means. A formatter adds and drops only the others.
// Part of the format: a change here would void approvals.

type Node = string | Group;
interface Group {
  opener: string;
  nodes: Node[];
}

const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{L}\p{N}_$]+|\.\.\.|\?\.|=>|[=!]==?|[<>]=|&&|\|\||\?\?|\*\*|<<|\+\+|--|\S/gu;
/** From the loosest to the tightest. */
const OPERATORS = [
  ', = =>',
  '?',
  '|| ?? or',
  '&& and',
  '|',
  '^',
  '&',
  '== != === !==',
  '< > <= >=',
  '<<',
  '+ -',
  '* / %',
  '**',
].map((level) => level.split(' '));
const NOT_CALLED =
  /^(return|throw|yield|await|typeof|void|delete|new|async|case|default|else|do|in|of|instanceof|extends|as|satisfies|keyof|and|or|not)$/;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

const levelOf = (node: Node | undefined): number => OPERATORS.findIndex((level) => level.some((one) => one === node));
const isName = (node: Node | undefined): boolean =>
  typeof node === 'string' && /^[\p{L}\p{N}_$]/u.test(node) && !NOT_CALLED.test(node);
const isOperand = (node: Node | undefined): boolean =>
  typeof node === 'object' || isName(node) || /^(["'`]|\+\+|--)/.test(node ?? '');

function parse(code: string): Node[] {
  const top: Group = { opener: '', nodes: [] };
  const open = [top];
  for (const token of code.match(TOKEN) ?? []) {
    const group = open.at(-1) ?? top;
    if (token === CLOSERS[group.opener]) {
      if (group.nodes.at(-1) === ',') group.nodes.pop();
      const [only, second] = group.nodes;
      if (!second && typeof only === 'object' && only.opener === '(') group.nodes = only.nodes;
      open.pop();
    } else if (Object.hasOwn(CLOSERS, token) && open.length < 200) {
      const inner = { opener: token, nodes: [] };
      group.nodes.push(inner);
      open.push(inner);
    } else if (!/^\/[/*]/.test(token)) group.nodes.push(token);
  }
  return top.nodes;
}

function matters({ opener, nodes }: Group, left: Node | undefined, right: Node | undefined): boolean {
  if (opener !== '(' || !nodes.length) return false;
  if (isName(left)) return true;
  // These are markup and a type's argument.
  if (nodes[0] === '<' || (left === '<' && right === '>')) return false;
  const levels = nodes.map((node, at) => (isOperand(nodes[at - 1]) ? levelOf(node) : -1));
  const loosest = levels.reduce((least, level) => (level < 0 ? least : Math.min(least, level)), Infinity);
  if (loosest === Infinity) return false;
  if (left === '!' || left === 'not' || right === '.' || right === '?.') return true;
  const unordered = left === '-' || left === '/' || left === '%';
  return loosest < levelOf(right) || (left !== '?' && loosest < levelOf(left) + Number(unordered));
}

function written(nodes: readonly Node[]): string {
  return nodes
    .map((node, at) => {
      if (typeof node === 'string') return node.replace(/[^\p{L}\p{N}]/gu, '');
      return matters(node, nodes[at - 1], nodes[at + 1]) ? `(${written(node.nodes)})` : written(node.nodes);
    })
    .join('');
}

/** The letters and digits of the code, with the brackets that matter. */
export function bracketsOf(code: string): string {
  return written(parse(code));
}
