import matter from 'gray-matter';
import { isScalar, stringify } from 'yaml';
import { LineRefusal } from '../problems';
import { refuseDisplacedFrontMatter, refuseUtf16 } from './slips';
import { Fields, lineAt } from './yaml';

export interface FrontMatter {
  fields: Fields;
  /** Where the YAML starts in the file, if there is any. */
  offset?: number;
  body: string;
}

export type FieldValue = string | readonly string[];

// gray-matter only splits. Its own engines would evaluate JavaScript, and passing options turns its cache off.
const SPLIT_ONLY = { engines: { yaml: (): object => ({}) }, language: 'yaml' };

export function refuseConflict(text: string): void {
  if (!text.includes('<<<<<<<') || !/^>{7}( .*)?\r?$/m.test(text)) return;
  // An item may quote a conflict in a code block.
  let quoted = false;
  for (const { 1: fence, index } of text.matchAll(/^(?:[ \t]*(```|~~~)|<{7}(?: .*)?\r?$)/gm)) {
    if (fence) quoted = !quoted;
    if (fence || quoted) continue;
    throw new LineRefusal({ kind: 'conflictInFile' }, lineAt(text, index));
  }
}

export function splitFrontMatter(text: string): FrontMatter {
  refuseConflict(text);
  refuseUtf16(text);
  // As the board itself writes it.
  const plainEnd = text.startsWith('---\n') ? text.indexOf('\n---', 3) + 1 : 0;
  if (plainEnd && text.startsWith('---\n', plainEnd))
    return { fields: new Fields(text.slice(4, plainEnd), 2), offset: 4, body: text.slice(plainEnd + 4) };
  const start = text.length - text.trimStart().length;
  const opening = /^---(?!-)(.*)\r?\n/.exec(text.slice(start, start + 200));
  if (!opening) {
    refuseDisplacedFrontMatter(text);
    return { fields: new Fields(''), body: text.replace(/^\uFEFF/, '') };
  }
  const line = lineAt(text, start);
  const language = opening[1]?.trim() ?? '';
  if (!/^(ya?ml)?$/i.test(language)) throw new LineRefusal({ kind: 'frontMatterNotYaml', language }, line);
  const offset = start + opening[0].length;
  const source = matter(`---\n${text.slice(offset)}`, SPLIT_ONLY).matter;
  const closing = /^---[ \t]*(\r?\n|$)/.exec(text.slice(offset + source.length));
  if (!closing) throw new LineRefusal({ kind: 'endlessFrontMatter' }, line);
  const end = offset + source.length;
  return { fields: new Fields(text.slice(offset, end), line + 1), offset, body: text.slice(end + closing[0].length) };
}

/** Quoted as Prettier would quote it, so that a project's format check passes on the board's files too. */
function yamlValue(value: FieldValue): string {
  if (typeof value !== 'string') return `[${value.map((entry) => scalar(entry, true)).join(', ')}]`;
  return scalar(value, false);
}

function scalar(value: string, inList: boolean): string {
  const singleQuote = value.includes('"');
  const options = {
    lineWidth: 0,
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    blockQuote: false,
    singleQuote,
  } as const;
  return inList ? stringify([value], options).trimEnd().slice(1, -1) : stringify(value, options).trimEnd();
}

/** What follows a key's colon. A list that is too long for one line has a line for each entry. */
export function afterKey(name: string, value: FieldValue | number, eol = '\n', indent = ''): string {
  if (typeof value === 'number') return ` ${value}`;
  const inOneLine = ` ${yamlValue(value)}`;
  if (typeof value === 'string' || `${name}:${inOneLine}`.length <= 80) return inOneLine;
  return value.map((entry) => `${eol}${indent}  - ${yamlValue(entry)}`).join('');
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

/** Where a value ends. People write "Fix #12" in a title, which YAML would cut at the "#". */
export function valueEnd(fields: Fields, name: string): number | undefined {
  const value = fields.field(name)?.value;
  if (!value) return undefined;
  const end = value.range[1];
  if (name !== 'title' || !isScalar(value) || value.type !== 'PLAIN') return end;
  return end + (/^[ \t]*#\S.*/.exec(fields.source.slice(end))?.[0].trimEnd().length ?? 0);
}

/** Changes one value of the YAML in place, or removes its key. Every other byte stays. */
export function withValue(fields: Fields, name: string, value: FieldValue | number | undefined, eol: string): string {
  const { source } = fields;
  const splice = (from: number, to: number, insert: string): string =>
    source.slice(0, from) + insert + source.slice(to);
  const indent = /^( *)[^\s#]/m.exec(source)?.[1] ?? '';
  const field = fields.field(name);
  if (!field) {
    if (value === undefined) return source;
    return `${source}${/[^\n]$/.test(source) ? eol : ''}${indent}${name}:${afterKey(name, value, eol, indent)}${eol}`;
  }
  const colon = source.indexOf(':', field.key.range[1]) + 1;
  const end = Math.max(colon, source.slice(0, valueEnd(fields, name)).trimEnd().length);
  if (value === undefined) {
    return splice(source.lastIndexOf('\n', field.key.range[0]) + 1, source.indexOf('\n', end) + 1, '');
  }
  const start = field.value?.range[0] ?? end;
  const onKeyLine = start < end && !source.slice(colon, start).includes('\n');
  const written = afterKey(name, value, eol, indent);
  return onKeyLine && written.startsWith(' ') ? splice(start, end, written.slice(1)) : splice(colon, end, written);
}

/** As `withValue`, in a document's front matter, which is added if there is none. */
export function withField(text: string, name: string, value: FieldValue | undefined): string {
  const { fields, offset } = splitFrontMatter(text);
  const eol = lineEndOf(text);
  const source = withValue(fields, name, value, eol);
  if (offset !== undefined) return text.slice(0, offset) + source + text.slice(offset + fields.source.length);
  return source ? text.replace(/^\uFEFF?/, (mark) => `${mark}---${eol}${source}---${eol}`) : text;
}

export function withFrontMatter(fields: Record<string, FieldValue | undefined>, body: string): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value?.length ? `${name}:${afterKey(name, value)}\n` : [],
  );
  return `---\n${lines.join('')}---\n${body && `\n${body.replace(/(?<!\n)$/, '\n')}`}`;
}
