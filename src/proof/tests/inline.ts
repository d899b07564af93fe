// Rust keeps tests in the file of their code, so old code and new tests have to be joined in one text.
import { attributesOf, childrenOf, field, type Node, type Source } from '../syntax/parser';
import { RUST_TEST } from './languages';

const ONLY_IN_TESTS = /^#\[\s*cfg\(\s*(test|all\((?:[^()]|\([^()]*\))*?\btest\b.*\))\s*\)\s*\]$/s;

/** A module, an `impl` or the file: somewhere that items stand. */
interface Block {
  name: string;
  /** Where an item can be added. */
  end: number;
  tests: { start: number; end: number }[];
}

function blocksIn(body: Node, name: string, end: number): Block[] {
  const block: Block = { name, end, tests: [] };
  const inner = childrenOf(body).flatMap((item) => {
    if (/^attribute_item$|comment$/.test(item.type)) return [];
    const attributes = attributesOf(item);
    if (attributes.some(({ text }) => RUST_TEST.test(text) || ONLY_IN_TESTS.test(text))) {
      let first = attributes[0]!;
      // A doc comment that is left with no item does not compile.
      while (first.previousNamedSibling?.text.startsWith('///')) first = first.previousNamedSibling;
      block.tests.push({ start: first.startIndex, end: item.endIndex });
      return [];
    }
    const items = /^(mod|impl)_item$/.test(item.type) ? field(item, 'body') : undefined;
    if (!items) return [];
    const heading = item.text.slice(0, items.startIndex - item.startIndex).replace(/^pub\S*|\s/g, '');
    return blocksIn(items, `${name}/${heading}`, items.endIndex - 1);
  });
  return [block, ...inner];
}

function blocksOf({ syntax, text }: Source): Block[] | undefined {
  return syntax?.language === 'rust' && !syntax.root.hasError ? blocksIn(syntax.root, '', text.length) : undefined;
}

/** The text of `code` with the inline tests of `tests` in place of its own. With no `tests`, it has none. */
export function withTestsOf(code: Source | undefined, tests: Source | undefined): string | undefined {
  const own = code && blocksOf(code);
  const wanted = tests ? blocksOf(tests) : [];
  if (!code || !own || !wanted) return undefined;
  const edits = own.flatMap((block) => block.tests.map((span) => ({ ...span, text: '' })));
  for (const block of wanted.filter((one) => one.tests.length > 0)) {
    const home = own.find(({ name }) => name === block.name);
    if (!home) return undefined;
    const text = block.tests.map(({ start, end }) => tests!.text.slice(start, end)).join('\n\n');
    const replaced = edits.find(({ start }) => start === home.tests.at(-1)?.start);
    if (replaced) replaced.text += text;
    else edits.push({ start: home.end, end: home.end, text: `\n${text}\n` });
  }
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), code.text);
}
