// Tests in JavaScript and TypeScript are calls, which groups and loops may surround.
import { ancestorsOf, childrenOf, field, type Node, nodesIn } from '../syntax/parser';
import { argumentsOf, chainOf, LAMBDAS } from './code';
import { skipsInBody, titleOf, type Declaration, type Skip } from './declaration';

const JS_TEST = /^([xf]?it|x?test|x?specify)((Or|If|On|Skip|Unless)\w*)?$/;
const JS_GROUP = /^([xf]?describe|x?context|suite)((Or|If|On|Skip|Unless)\w*)?$/;
const JS_MODIFIER =
  /^(only|skip|todo|each|for|concurrent|sequential|serial|failing|fails|fixme|skipIf|runIf|describe|cb)$/;
const TYPE_CHECK = /@ts-expect-error|= (Expect|Assert)\w*</;

function javascriptCall(node: Node): (Declaration & { isGroup: boolean }) | undefined {
  if (
    node.type !== 'call_expression' ||
    !/^([xf]?(it|test|describe|context|specify|suite)|\w+\.test\b)/.test(node.text)
  )
    return undefined;
  const { names, calls } = chainOf(node);
  const [first = '', ...modifiers] = names[1] === 'test' ? names.slice(1) : names;
  const [title, ...rest] = argumentsOf(node);
  const isGroup = JS_GROUP.test(first) || modifiers.includes('describe');
  if (!title || !(isGroup || JS_TEST.test(first)) || !modifiers.every((name) => JS_MODIFIER.test(name)))
    return undefined;
  if (field(node.parent, 'function')?.id === node.id) return undefined;
  const wrapped = rest.flatMap(argumentsOf);
  const lambda = [title, ...rest, ...wrapped].find(({ type }) => LAMBDAS.includes(type));
  if (!lambda && (names[1] === 'test' || !/string/.test(title.type))) return undefined;
  const callee = field(node, 'function')!;
  const options = rest.filter(({ type }) => type === 'object').flatMap(childrenOf);
  const skips: Skip[] = options
    .filter((pair) => /^(skip|todo)\b(?!: *false)/.test(pair.text))
    .map((pair) => ({
      node: pair,
      condition: /^(true|string)$/.test(field(pair, 'value')?.type ?? '') ? undefined : pair.text,
    }));
  if (modifiers.some((name) => name.endsWith('If'))) skips.push({ node: callee, condition: callee.text });
  else if (first[0] === 'x' || /skip|todo|fail|fixme/.test(modifiers.join()) || (!lambda && !rest.length))
    skips.push({ node: callee });
  return {
    node,
    isGroup,
    body: lambda,
    titles: [title === lambda ? (field(lambda, 'name')?.text ?? '<anonymous>') : titleOf(title)],
    skips,
    only:
      first[0] === 'f' || modifiers.includes('only') ? callee : options.find(({ text }) => /^only: *true/.test(text)),
    expects:
      lambda && TYPE_CHECK.test(lambda.text)
        ? nodesIn(lambda, 'type_alias_declaration', 'comment').find(({ text }) => TYPE_CHECK.test(text))
        : undefined,
    around: calls.slice(0, -1),
  };
}

export function javascript(root: Node): Declaration[] {
  const all = nodesIn(root, 'call_expression').flatMap((node) => javascriptCall(node) ?? []);
  const byId = new Map(all.map((found) => [found.node.id, found]));
  return all
    .filter(({ isGroup }) => !isGroup)
    .map((test) => {
      const ancestors = ancestorsOf(test.node).reverse();
      const groups = ancestors.flatMap(({ id }) => byId.get(id) ?? []);
      const loops = ancestors.flatMap((up) => {
        const callee = field(up, 'function');
        if (/^(forEach|map)$/.test(field(callee, 'property')?.text ?? '')) return field(callee, 'object') ?? [];
        return up.type === 'for_in_statement' ? (field(up, 'right') ?? []) : [];
      });
      return {
        ...test,
        titles: [...groups, test].flatMap(({ titles }) => titles),
        skips: [...[...groups, test].flatMap(({ skips }) => skips), ...skipsInBody(test.body)],
        only: [...groups, test].find(({ only }) => only)?.only,
        around: [...groups.flatMap(({ around }) => around), ...loops],
      };
    });
}
