// The part of a change that is new. A line that only moved, within a file or between files, is not.
import type { DiffFinding } from '../../core/findings/diff';
import { isWrittenByTests } from '../../core/test-files';
import { oneLine, preview } from '../../core/text';
import { endLineOf, lineOf } from '../syntax/parser';
import type { ChangedSource, Language, Node, Source } from '../syntax/parser';
import { isInlineTest, isProse } from './trees';

export interface NewCode extends ChangedSource {
  after: Source;
  lines: string[];
  fresh: ReadonlySet<number>;
}

/** A file that has a syntax tree. */
export interface ParsedCode extends NewCode {
  language: Language;
  root: Node;
}

const QUOTE_LENGTH = 160;
const COULD_BE_SECRET = /(?=[a-z]{0,40}\d)[a-z\d]{20,}|(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]+(?=@)/gi;
const NOT_WRITTEN_HERE =
  /(^|\/)(node_modules|vendor|third_party|dist|\.yarn|__generated__)\/|[.-]lock\.\w+$|\.(lock|sum|map)$|\.(min|pb|gen|generated)\.\w+$|_pb2\w*\.py$/i;
const SAYS_GENERATED = /^\W*(@generated|(code|this file (is|was)) (auto-?)?generated\b|auto-?generated\b)/im;

export function linesOf(source: Source | undefined): string[] {
  return source?.text.split(/\r?\n/) ?? [];
}

export function isGenerated({ path, before, after }: ChangedSource): boolean {
  // A header that the change itself puts on an old file hides nothing.
  const head = (before ?? after)?.text.slice(0, 400) ?? '';
  return NOT_WRITTEN_HERE.test(path) || isWrittenByTests(path) || SAYS_GENERATED.test(head);
}

export function newCodeOf(files: readonly ChangedSource[]): NewCode[] {
  const removed = new Map<string, number>();
  const tally = (line: string, by: number): void => void removed.set(line.trim(), spare(line) + by);
  const spare = (line: string): number => removed.get(line.trim()) ?? 0;
  for (const { before, after, added } of files) {
    for (const line of linesOf(before)) tally(line, 1);
    for (const [index, line] of linesOf(after).entries()) if (!added.has(index + 1)) tally(line, -1);
  }
  return files.flatMap(({ after, ...file }) => {
    if (!after) return [];
    const lines = linesOf(after);
    const fresh = new Set<number>();
    for (const [index, line] of lines.entries()) {
      if (!file.added.has(index + 1)) continue;
      if (spare(line) > 0) tally(line, -1);
      else fresh.add(index + 1);
    }
    return [{ ...file, after, lines, fresh }];
  });
}

export function isParsed(file: NewCode & Partial<ParsedCode>): file is ParsedCode {
  return file.root !== undefined;
}

export function hasNewLine({ fresh }: NewCode, node: Node): boolean {
  for (let line = lineOf(node); line <= endLineOf(node); line++) if (fresh.has(line)) return true;
  return false;
}

export function isTestCode(file: NewCode, node: Node): boolean {
  return file.isTest || isInlineTest(node);
}

/** A quote is stored with the item, so it leaves out whatever could be a secret, also an old one. */
export function quoted(text: string): string {
  return preview(oneLine(text).replace(COULD_BE_SECRET, '…'), QUOTE_LENGTH);
}

export function findingAt(file: NewCode, kind: DiffFinding['kind'], line: number, quote?: string): DiffFinding {
  return { kind, path: file.path, line, quote: quoted(quote ?? file.lines[line - 1] ?? '') };
}

/** The first token of each match that touches a new line, and starts outside strings and comments. */
export function matchesInCode(file: ParsedCode, pattern: RegExp): Node[] {
  return [...file.after.text.matchAll(new RegExp(pattern, 'gm'))].flatMap(({ index, 0: text }) => {
    const node = file.root.descendantForIndex(index, index + 1);
    if (!node || isProse(node)) return [];
    return text.split('\n').some((_, offset) => file.fresh.has(lineOf(node) + offset)) ? [node] : [];
  });
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), patterns[0]?.flags);
}
