// Nearly all front matter is `key: value` lines and lists with nothing in them that YAML gives a meaning. Reading those
// here is many times quicker than the parser, and spares loading it. Anything else is left to the parser.

/** No control, separator or format characters, and no half of a surrogate pair. */
const UNUSUAL = /[^\P{C}\n]|[^\P{Z} ]/u;
const LINE = /^([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const QUOTED = /^"([^"\\]*)"$/;
const BARE = /^[\p{L}\p{N}](?:[^:#]|:(?=[^ ]))*$/u;
const BARE_IN_LIST = /^[\p{L}\p{N}.][^:#[\]{}"]*$/u;
const LISTED = /^  - (.+)$/;
const ENTRY = / *("[^"\\]*"|[^,"]+) *(?:,(?=.)|$)/y;

type PlainValue = string | string[];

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

function textIn(typed: string): string | undefined {
  return typed === 'null' ? undefined : (QUOTED.exec(typed)?.[1] ?? BARE.exec(typed)?.[0]);
}

function valueIn(typed: string): PlainValue | undefined {
  return typed.startsWith('[') && typed.endsWith(']') ? listIn(typed.slice(1, -1)) : typed && textIn(typed);
}

/** The values by `keyOf` their names, or nothing if the source is not that plain. */
export function plainYaml(source: string, keyOf: (name: string) => string): Map<string, PlainValue> | undefined {
  if (source.length > 8192) return undefined;
  const text = source.replaceAll('\r\n', '\n');
  if (/[^\n -~]/.test(text) && UNUSUAL.test(text)) return undefined;
  const values = new Map<string, PlainValue>();
  /** Of the last key, if nothing stands on its own line. */
  let open: { key: string; entries: string[] } | undefined;
  for (const line of text.split('\n')) {
    if (!line || line.startsWith('#')) continue;
    const entry = open && textIn(LISTED.exec(line)?.[1]?.trimEnd() ?? '');
    if (open && entry !== undefined) {
      open.entries.push(entry);
      values.set(open.key, open.entries);
      continue;
    }
    const found = LINE.exec(line);
    const typed = found?.[2]?.trimEnd() ?? '';
    const key = keyOf(found?.[1] ?? '');
    const value = valueIn(typed);
    if (!key || value === undefined || values.has(key)) return undefined;
    values.set(key, value);
    open = typed ? undefined : { key, entries: [] };
  }
  return values;
}
