// Where each language declares its tests, and how it marks them as skipped.
import {
  ancestorsOf,
  attributesOf,
  childrenOf,
  field,
  isWithin,
  type Language,
  type Node,
  nodesIn,
} from '../syntax/parser';
import { argumentsOf, bindingOf } from './code';
import { skipsInBody, titleOf, type Declaration } from './declaration';
import { javascript } from './javascript';

function python(root: Node): Declaration[] {
  const decoratorsOf = (node: Node): Node[] =>
    node.parent?.type === 'decorated_definition'
      ? childrenOf(node.parent).filter(({ type }) => type === 'decorator')
      : [];
  const ofModule = nodesIn(root, 'assignment').filter((node) => bindingOf(node).name === 'pytestmark');
  return nodesIn(root, 'function_definition').flatMap((node) => {
    const name = field(node, 'name')!.text;
    if (!name.startsWith('test')) return [];
    const owners = ancestorsOf(node)
      .filter(({ type }) => /^(class|function)_definition$/.test(type))
      .reverse();
    const marks = [...ofModule, ...[...owners, node].flatMap(decoratorsOf)];
    if (
      owners.some(({ type }) => type !== 'class_definition') ||
      marks.some(({ text }) => /^@[\w.]*fixture\b/.test(text))
    )
      return [];
    const body = field(node, 'body');
    const skips = marks.flatMap((mark) => {
      const [, how, given = ''] =
        /\b(skip(?:if|unless)?|xfail|expectedFailure)\b(?:\(\s*([^]*))?/i.exec(
          mark.text.replace(/(["']).*?\1/g, '""'),
        ) ?? [];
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
    // An example with no output is compiled and never run.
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

export const RUST_TEST = /^#\[\s*(\w+::)*(test|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;

function rust(root: Node): Declaration[] {
  return nodesIn(root, 'function_item').flatMap((node) => {
    const marks = attributesOf(node);
    if (!marks.some(({ text }) => RUST_TEST.test(text))) return [];
    const modules = ancestorsOf(node)
      .filter(({ type }) => type === 'mod_item')
      .reverse();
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
    const owners = [
      ...ancestorsOf(node)
        .filter(({ type }) => type === 'class_declaration')
        .reverse(),
      node,
    ];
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
