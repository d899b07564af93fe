// Where each language declares its tests, and how it marks them as skipped or focused.
import { ancestorsOf, childrenOf, nodesIn, type Language, type Node } from '../syntax/parser';
import { argumentsOf, bindingOf, CALLS, chainOf, field, IFS, isWithin, LAMBDAS } from './code';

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

const JS_TEST = /^([xf]?it|x?test|x?specify)$/;
const JS_GROUP = /^([xf]?describe|x?context|suite)$/;
const JS_MODIFIER = /^(only|skip|todo|each|for|concurrent|sequential|serial|failing|fails|fixme|skipIf|runIf|describe|cb)$/;
const SKIP_CALL = /^((t|ctx|context|this|test|pytest)\.(skip|todo|xfail|importorskip)|self\.skipTest|\w+\.Skip(f|Now)?|(\w+\.)?assume[A-Z]\w+)$/;

/** A title that is computed is written as a template, with `${…}` for what is not known. */
function titleOf(node: Node): string {
  if (/string/.test(node.type)) return node.text.slice(1, -1).replace(/\\(["'`\\])/g, '$1');
  if (node.type === 'binary_expression') return childrenOf(node).map(titleOf).join('');
  return `\${${node.text.replace(/\W+/g, ' ')}}`;
}

function skipsInBody(body: Node | undefined): Skip[] {
  if (!body || !/skip|todo|xfail|assume/i.test(body.text)) return [];
  return nodesIn(body, ...CALLS)
    .filter((call) => SKIP_CALL.test(chainOf(call).names.join('.')))
    .map((node) => {
      const guard = ancestorsOf(node).find((up) => isWithin(up, body) && (IFS.includes(up.type) || /except|catch|case/.test(up.type)));
      const asks = /^[\w.]*(assume|importorskip)/.test(node.text) ? node : undefined;
      return { node, condition: (field(guard, 'condition') ?? guard ?? asks)?.text };
    });
}

function javascriptCall(node: Node): (Declaration & { isGroup: boolean }) | undefined {
  if (node.type !== 'call_expression' || !/^([xf]?(it|test|describe|context|specify|suite)|\w+\.test)\b/.test(node.text)) return undefined;
  const { names, calls } = chainOf(node);
  const [first = '', ...modifiers] = names[1] === 'test' ? names.slice(1) : names;
  const [title, ...rest] = argumentsOf(node);
  const isGroup = JS_GROUP.test(first) || modifiers.includes('describe');
  if (!title || !(isGroup || JS_TEST.test(first)) || !modifiers.every((name) => JS_MODIFIER.test(name))) return undefined;
  if (field(node.parent, 'function')?.id === node.id) return undefined;
  const wrapped = rest.flatMap(argumentsOf);
  const lambda = [title, ...rest, ...wrapped].find(({ type }) => LAMBDAS.includes(type));
  if (!lambda && (names[1] === 'test' || !/string/.test(title.type))) return undefined;
  const callee = field(node, 'function')!;
  const options = rest.filter(({ type }) => type === 'object').flatMap(childrenOf);
  const skips: Skip[] = options
    .filter((pair) => /^(skip|todo)\b(?!: *false)/.test(pair.text))
    .map((pair) => ({ node: pair, condition: /^(true|string)$/.test(field(pair, 'value')?.type ?? '') ? undefined : pair.text }));
  if (modifiers.some((name) => name.endsWith('If'))) skips.push({ node: callee, condition: callee.text });
  else if (first[0] === 'x' || /skip|todo|fail|fixme/.test(modifiers.join()) || (!lambda && !rest.length)) skips.push({ node: callee });
  return {
    node,
    isGroup,
    body: lambda,
    titles: [title === lambda ? (field(lambda, 'name')?.text ?? '<anonymous>') : titleOf(title)],
    skips,
    only: first[0] === 'f' || modifiers.includes('only') ? callee : options.find(({ text }) => /^only: *true/.test(text)),
    around: calls.slice(0, -1),
  };
}

function javascript(root: Node): Declaration[] {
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

function python(root: Node): Declaration[] {
  const decoratorsOf = (node: Node): Node[] =>
    node.parent?.type === 'decorated_definition' ? childrenOf(node.parent).filter(({ type }) => type === 'decorator') : [];
  const ofModule = nodesIn(root, 'assignment').filter((node) => bindingOf(node).name === 'pytestmark');
  return nodesIn(root, 'function_definition').flatMap((node) => {
    const name = field(node, 'name')!.text;
    if (!name.startsWith('test')) return [];
    const owners = ancestorsOf(node).filter(({ type }) => /^(class|function)_definition$/.test(type)).reverse();
    const marks = [...ofModule, ...[...owners, node].flatMap(decoratorsOf)];
    if (owners.some(({ type }) => type !== 'class_definition') || marks.some(({ text }) => /^@[\w.]*fixture\b/.test(text))) return [];
    const body = field(node, 'body');
    const skips = marks.flatMap((mark) => {
      const [, how, given = ''] = /\b(skip(?:if|unless)?|xfail|expectedFailure)\b(?:\(\s*([^]*))?/i.exec(mark.text.replace(/(["']).*?\1/g, '""')) ?? [];
      const asks = /if|unless/i.test(how ?? '') || (how === 'xfail' && /^(?!\w+=[^=])\w/.test(given));
      return how ? [{ node: mark, condition: asks ? mark.text : undefined }] : [];
    });
    const titles = [...owners, node].map((owner) => field(owner, 'name')!.text);
    return [{ node, body, titles, skips: [...skips, ...skipsInBody(body)], around: marks }];
  });
}

function go(root: Node): Declaration[] {
  return nodesIn(root, 'function_declaration', 'method_declaration').flatMap((node) => {
    const name = field(node, 'name')!.text;
    const body = field(node, 'body');
    if (!body || !/^(Test(?!Main$)|Example|Fuzz)(?![a-z])/.test(name)) return [];
    const expects = nodesIn(body, 'comment').find(({ text }) => /^\/\/\s*(unordered )?output:/i.test(text));
    if (name.startsWith('Example') && !expects) return [];
    const runs = nodesIn(body, 'call_expression').filter((call) => {
      const [title, lambda] = argumentsOf(call);
      return /^\w+\.Run\(/.test(call.text) && /string/.test(title?.type ?? '') && lambda?.type === 'func_literal';
    });
    const skips = skipsInBody(body);
    const subtests = runs.map((run) => ({
      node: run,
      body: argumentsOf(run)[1],
      titles: [name, ...runs.filter((outer) => isWithin(run, outer)).map((outer) => titleOf(argumentsOf(outer)[0]!))],
      skips: skips.filter((skip) => isWithin(skip.node, run)),
      around: [],
    }));
    const own = skips.filter((skip) => !runs.some((run) => isWithin(skip.node, run)));
    return [{ node, body, titles: [name], skips: own, expects, around: [] }, ...subtests];
  });
}

/** The attributes of a Rust item stand before it, not in it. */
export function attributesOf(item: Node): Node[] {
  const before = item.previousNamedSibling;
  if (before?.type === 'attribute_item') return [...attributesOf(before), before];
  return before?.type.endsWith('comment') ? attributesOf(before) : [];
}

export const RUST_TEST = /^#\[\s*(\w+::)*(test|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;

function rust(root: Node): Declaration[] {
  return nodesIn(root, 'function_item').flatMap((node) => {
    const marks = attributesOf(node);
    if (!marks.some(({ text }) => RUST_TEST.test(text))) return [];
    const modules = ancestorsOf(node).filter(({ type }) => type === 'mod_item').reverse();
    const skips = marks
      .filter(({ text }) => /^#\[(cfg_attr\([^]*)?\bignore\b/.test(text))
      .map((mark) => ({ node: mark, condition: mark.text.includes('cfg_attr') ? mark.text : undefined }));
    const titles = [...modules, node].map((owner) => field(owner, 'name')!.text);
    const expects = marks.find(({ text }) => text.includes('should_panic'));
    return [{ node, body: field(node, 'body'), titles, skips, expects, around: marks }];
  });
}

function java(root: Node): Declaration[] {
  const annotationsOf = (node: Node): Node[] => childrenOf(childrenOf(node).find(({ type }) => type === 'modifiers'));
  return nodesIn(root, 'method_declaration').flatMap((node) => {
    const mark = annotationsOf(node).find(({ text }) => /^@[\w.]*Test(Factory|Template)?\b/.test(text));
    if (!mark && !/^public void test\w+\(\)/.test(node.text)) return [];
    const owners = [...ancestorsOf(node).filter(({ type }) => type === 'class_declaration').reverse(), node];
    const body = field(node, 'body');
    const skips = owners
      .flatMap(annotationsOf)
      .filter(({ text }) => /^@(Disabled|Ignore|Enabled)/.test(text))
      .map((skip) => ({ node: skip, condition: /^@(Disabled|Ignore)\b/.test(skip.text) ? undefined : skip.text }));
    const titles = owners.map((owner) => field(owner, 'name')!.text);
    const expects = mark?.text.includes('expected') ? mark : undefined;
    return [{ node, body, titles, skips: [...skips, ...skipsInBody(body)], expects, around: [] }];
  });
}

export const DECLARATIONS: Record<Language, (root: Node) => Declaration[]> = { javascript, python, go, rust, java };
