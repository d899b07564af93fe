// Nearly all front matter is `key: value` lines with nothing in them that YAML gives a meaning. Reading those here is
// many times quicker than the parser, and spares loading it. Anything else is left to the parser.

/** No control, separator or format characters, and no half of a surrogate pair. */
const UNUSUAL = /[^\P{C}\n]|[^\P{Z} ]/u;
const LINE = /^([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const QUOTED = /^"([^"\\]*)"$/;
const BARE = /^[\p{L}\p{N}](?:[^:#]|:(?=[^ ]))*$/u;
const BARE_IN_LIST = /^[\p{L}\p{N}.][^:#[\]{}"]*$/u;
const ENTRY = / *("[^"\\]*"|[^,"]+) *(?:,(?=.)|$)/y;

export type PlainValue = string | string[];

function listIn(source: string): string[] | undefined {
  const entries: string[] = [];
  for (ENTRY.lastIndex = 0; ENTRY.lastIndex < source.length;) {
    const typed = ENTRY.exec(source)?.[1]?.trim() ?? '';
    const entry = QUOTED.exec(typed)?.[1] ?? BARE_IN_LIST.exec(typed)?.[0];
    if (entry === undefined) return undefined;
    entries.push(entry);
  }
  return entries;
}

function valueIn(typed: string): PlainValue | undefined {
  if (typed.startsWith('[') && typed.endsWith(']')) return listIn(typed.slice(1, -1));
  return typed === 'null' ? undefined : typed && (QUOTED.exec(typed)?.[1] ?? BARE.exec(typed)?.[0]);
}

/** The keys and values, or nothing if the source is not that plain. */
export function plainYaml(source: string): [key: string, value: PlainValue][] | undefined {
  if (source.length > 8192) return undefined;
  const text = source.replaceAll('\r\n', '\n');
  if (/[^\n -~]/.test(text) && UNUSUAL.test(text)) return undefined;
  const pairs: [string, PlainValue][] = [];
  for (const line of text.split('\n')) {
    if (!line || line.startsWith('#')) continue;
    const [, key, typed = ''] = LINE.exec(line) ?? [];
    const value = valueIn(typed.trimEnd());
    if (!key || value === undefined) return undefined;
    pairs.push([key, value]);
  }
  return pairs;
}
