// Splices entries into JSON that people edit. jsonc-parser's own `modify` lays out the neighbouring lines anew, and
// moves or drops their comments.
import { createScanner, findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import type { JsonAddition } from '../../hosts/host';
import { MARK } from '../../hosts/launching';
import type { Setting } from './settings-files';

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error)
    throw new Error(`${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split('\n').length}`);
  if (tree?.type !== 'object') throw new Error('it is not a JSON object');
  return tree;
}

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

function commaBetween(text: string, from: number, to: number): number | undefined {
  const scanner = createScanner(text.slice(from, to), true);
  scanner.scan();
  const found = from + scanner.getTokenOffset();
  return found < to && text[found] === ',' ? found : undefined;
}

function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const onOneLine = !text.slice(at, close).includes('\n');
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const outer = eol + indentAt(text, container.offset);
  const member =
    last && onOneLine
      ? ` ${label}${JSON.stringify(value)}`
      : `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', outer + step) + (onOneLine ? outer : '');
  const added = splice(text, at, at, member);
  return last && commaBetween(text, endOf(last), close) === undefined
    ? splice(added, endOf(last), endOf(last), ',')
    : added;
}

/** `node` is a value. Its key goes with it, and so does a container that is left with nothing in it. */
function cut(text: string, node: Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node;
  const container = member.parent;
  if (!container) return '';
  const siblings = container.children ?? [];
  if (!(text.slice(container.offset + 1, member.offset) + text.slice(endOf(member), endOf(container) - 1)).trim())
    return cut(text, container);
  const [previous, next] = [-1, 1].map((side) => siblings[siblings.indexOf(member) + side]);
  // The line end before it may be what closes a comment.
  const ownsLine = /^,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const lead = text.slice(0, member.offset);
  const from = (ownsLine ? lead.trimEnd() : lead.replace(/[ \t]+$/, '')).length;
  const after = commaBetween(text, endOf(member), next?.offset ?? endOf(container));
  if (after !== undefined) return splice(splice(text, after, after + 1), from, endOf(member));
  const before = previous && commaBetween(text, endOf(previous), member.offset);
  const without = splice(text, from, endOf(member));
  return before === undefined ? without : splice(without, before, before + 1);
}

function ownNode(tree: Node, entry: JsonAddition): Node | undefined {
  const nodes = 'key' in entry ? [findNodeAtLocation(tree, entry.key)] : findNodeAtLocation(tree, entry.list)?.children;
  return nodes?.find(
    (node) => node && (node.value === entry.value || JSON.stringify(getNodeValue(node)).includes(MARK)),
  );
}

function commandsIn(node: Node): Node[] {
  const [key, value] = node.type === 'property' ? (node.children ?? []) : [];
  const isOwn = key?.value === 'command' && String(value?.value).includes(MARK);
  return isOwn && value ? [value] : (node.children ?? []).flatMap(commandsIn);
}

/** A hook's command may be an earlier version's. */
function withCommandOf(text: string, own: Node, entry: JsonAddition): string {
  const [[old], [current]] = [commandsIn(own), commandsIn(treeOf(JSON.stringify({ entry })))];
  if (!('list' in entry) || !old || !current || old.value === current.value) return text;
  return splice(text, old.offset, endOf(old), JSON.stringify(current.value));
}

/** What is there already stays: it is the user's own, or ours with what the user has added to it. */
function withEntry(text: string, entry: JsonAddition): string {
  let node = treeOf(text);
  const own = ownNode(node, entry);
  if (own) return withCommandOf(text, own, entry);
  const keys = 'key' in entry ? entry.key : entry.list;
  const value = 'key' in entry ? entry.value : [entry.value];
  for (const [depth, key] of keys.entries()) {
    if (node.type !== 'object') throw new Error(`"${keys[depth - 1]}" is not an object`);
    const child = findNodeAtLocation(node, [key]);
    if (!child)
      return append(
        text,
        node,
        key,
        keys.slice(depth + 1).reduceRight((inner, name) => ({ [name]: inner }), value),
      );
    node = child;
  }
  if ('key' in entry) return text;
  if (node.type !== 'array') throw new Error(`"${keys.at(-1)}" is not a list`);
  return append(text, node, undefined, entry.value);
}

function withoutEntry(text: string, entry: JsonAddition): string {
  const node = text ? ownNode(treeOf(text), entry) : undefined;
  return node ? cut(text, node) : text;
}

export function jsonSetting(file: string, entries: JsonAddition[]): Setting {
  return {
    file,
    add: (text) => entries.reduce(withEntry, text.trim() ? text : '{}\n'),
    remove: (text) => entries.reduce(withoutEntry, text),
  };
}
