// Reads a file of settings, whatever its format, as a flat list. Each element of a list is a setting of its own.
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { ancestorsOf, field, nodesIn } from '../syntax/parser';
import type { Node, Source } from '../syntax/parser';
import { linesOf } from './new-code';
import type { NewCode } from './new-code';
import { literalsIn, textOf } from './trees';

export interface Setting {
  keys: string[];
  value: string;
}

function flatten(value: unknown, keys: string[] = []): Setting[] {
  if (Array.isArray(value)) return value.flatMap((element) => flatten(element, keys));
  if (typeof value !== 'object' || !value) return [{ keys, value: String(value) }];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...keys, key]));
}

function fromScript(root: Node): Setting[] {
  return [...literalsIn(root), ...nodesIn(root, 'true', 'false')].flatMap((literal) => {
    const pairs = ancestorsOf(literal).filter(({ type }) => type === 'pair');
    if (!pairs[0] || field(pairs[0], 'key')?.id === literal.id) return [];
    return [{ keys: pairs.reverse().map((pair) => textOf(field(pair, 'key')!)), value: textOf(literal) }];
  });
}

function fromIni(source: Source): Setting[] {
  let [section, key] = ['', ''];
  return linesOf(source).flatMap((line) => {
    const [, header, name, rest] = /^\[(.*)\]|^([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
    section = header ?? section;
    key = name ?? key;
    if (header || /^\s*[#;]/.test(line)) return [];
    const values = (rest ?? line).split(',').map((value) => value.trim());
    return values.filter(Boolean).map((value) => ({ keys: [section, key], value }));
  });
}

export function settingsOf(source: Source | undefined): Setting[] {
  if (!source) return [];
  if (source.syntax) return fromScript(source.syntax.root);
  const text = source.text.replace(/^\uFEFF/, '');
  try {
    if (source.path.endsWith('.toml')) return flatten(parseToml(text));
    if (/\.ya?ml$/.test(source.path)) return flatten(parseYaml(text, { logLevel: 'error' }));
  } catch {
    // The tool that owns a broken file refuses it, so its check fails anyway.
    return [];
  }
  return /\.jsonc?$/.test(source.path) || /^\s*\{/.test(text) ? flatten(parseJson(text)) : fromIni({ ...source, text });
}

/** The line that best shows these words: an added one if there is one, and for earlier words sooner. */
export function lineWith(file: NewCode, ...words: string[]): number {
  const has = (line: number, word: string): boolean => file.lines[line - 1]?.includes(word) ?? false;
  const all = file.lines.map((_, index) => index + 1);
  const added = [...file.added];
  const candidates = [
    added.find((line) => words.every((word) => has(line, word))),
    ...[added, all].flatMap((lines) => words.map((word) => lines.find((line) => has(line, word)))),
  ];
  return candidates.find(Boolean) ?? 1;
}
