// Parses source files with tree-sitter, whose grammars lie beside the built programs.
import path from 'node:path';
import type { Language as Grammar, Node } from '@vscode/tree-sitter-wasm';

export type { Node };
export type Language = 'javascript' | 'python' | 'go' | 'rust' | 'java';

/** One version of a file. A node's indexes are offsets in `text`. */
export interface Source {
  path: string;
  text: string;
  /** Missing for a language that has no grammar here. TypeScript counts as JavaScript. */
  syntax?: { language: Language; root: Node };
}

/** A file of an item's change. A binary file has neither side. */
export interface ChangedSource {
  path: string;
  /** For a renamed file, its former self. */
  before?: Source;
  after?: Source;
  /** The lines of `after` that the change added or edited, from 1. */
  added: ReadonlySet<number>;
  /** The whole file is test code. A source file may still hold tests inline. */
  isTest: boolean;
}

const GRAMMARS: [extension: RegExp, grammar: string, Language][] = [
  [/\.([cm]?js|jsx)$/i, 'javascript', 'javascript'],
  [/\.[cm]?ts$/i, 'typescript', 'javascript'],
  [/\.tsx$/i, 'tsx', 'javascript'],
  [/\.py$/i, 'python', 'python'],
  [/\.go$/i, 'go', 'go'],
  [/\.rs$/i, 'rust', 'rust'],
  [/\.java$/i, 'java', 'java'],
];

const loaded = new Map<string, Promise<Grammar>>();
let started: Promise<void> | undefined;

export function canParse(file: string): boolean {
  return GRAMMARS.some(([extension]) => extension.test(file));
}

/** `programs` is the folder of the built programs. */
export async function parse(programs: string, file: string, text: string): Promise<Source> {
  const [, name, language] = GRAMMARS.find(([extension]) => extension.test(file)) ?? [];
  if (!name || !language) return { path: file, text };
  const { Parser, Language } = (await import('@vscode/tree-sitter-wasm')).default;
  await (started ??= Parser.init({ locateFile: () => path.join(programs, 'tree-sitter.wasm') }));
  if (!loaded.has(name)) loaded.set(name, Language.load(path.join(programs, `tree-sitter-${name}.wasm`)));
  const grammar = await loaded.get(name)!;
  const parser = new Parser().setLanguage(grammar);
  const root = parser.parse(text)?.rootNode;
  parser.delete();
  return { path: file, text, syntax: root && { language, root } };
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function endLineOf(node: Node): number {
  return node.endPosition.row + 1;
}

export function isWithin(inner: Node, outer: Node | undefined): boolean {
  return outer !== undefined && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

/** The nodes of these types under `node`, in the order of the text. */
export function nodesIn(node: Node, ...types: string[]): Node[] {
  return node.descendantsOfType(types).filter((found) => found !== null);
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child !== null) ?? [];
}

/** Its children, without comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return childrenOf(node).filter(({ type }) => !type.endsWith('comment'));
}

/** The first of these fields that the node has, since the grammars name the same thing differently. */
export function field(node: Node | null | undefined, ...names: string[]): Node | undefined {
  return names.map((name) => node?.childForFieldName(name)).find(Boolean) ?? undefined;
}

/** The attributes of a Rust item stand before it, not in it, and comments may stand among them. */
export function attributesOf(item: Node): Node[] {
  const attributes: Node[] = [];
  for (let above = item.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (above.type === 'attribute_item') attributes.unshift(above);
    else if (!above.type.endsWith('comment')) break;
  }
  return attributes;
}

const LINEAGES = new WeakMap<Node['tree'], Map<number, Node[]>>();

/** The node, and then its ancestors. They are remembered, since the parser finds a parent by a search from the root. */
export function lineageOf(node: Node): readonly Node[] {
  const known = LINEAGES.get(node.tree) ?? new Map<number, Node[]>();
  LINEAGES.set(node.tree, known);
  if (!known.has(node.id)) {
    const { parent } = node;
    known.set(node.id, [node, ...(parent ? lineageOf(parent) : [])]);
  }
  return known.get(node.id)!;
}

export function ancestorsOf(node: Node): Node[] {
  return lineageOf(node).slice(1);
}
