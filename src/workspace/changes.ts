import type { FileChange, Version } from '../core/changes';
import { readVersion, sameVersion } from './archive';
import type { Workspace } from './git';
import { replay } from './merge';
import { MAX_EDIT_LENGTH, editsBetween } from './touching-edits';

export interface ChangedLines {
  added: { number: number; text: string }[];
  removed: string[];
  binary: boolean;
}

/** Lines that were replaced, added or removed together. Both starts count from 1. */
export interface Hunk {
  oldStart: number;
  removed: string[];
  newStart: number;
  added: string[];
}

/** As in git, a file is binary if it has a zero byte this near its start. */
const BINARY_PROBE_BYTES = 8000;

export function byPath(a: FileChange, b: FileChange): number {
  return a.path < b.path ? -1 : 1;
}

/** One change that does what `earlier` and `later` did, without what somebody else did between them. */
export async function composeChanges(ws: Workspace, earlier: FileChange[], later: FileChange[]): Promise<FileChange[]> {
  const composed = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) {
    const first = composed.get(change.path);
    if (!first) {
      composed.set(change.path, change);
      continue;
    }
    // The other change joins `before`, so that `after` stays what is on disk.
    const merged = await replay(ws, first.after, change.before, first.before);
    const apart = merged && !merged.conflicted;
    const mixed = !apart || first.mixed;
    composed.set(change.path, { ...change, before: apart ? merged.version : first.before, ...(mixed && { mixed }) });
  }
  return [...composed.values()].filter(({ before, after }) => !sameVersion(before, after)).sort(byPath);
}

/** Undefined if either side is binary. */
async function readTexts(ws: Workspace, change: FileChange): Promise<[string, string] | undefined> {
  const read = async (version: Version | null): Promise<Buffer> => (version ? readVersion(ws, version) : Buffer.of());
  const [before, after] = await Promise.all([read(change.before), read(change.after)]);
  if ([before, after].some((content) => content.subarray(0, BINARY_PROBE_BYTES).includes(0))) return undefined;
  return [before.toString(), after.toString()];
}

function splitLines(text: string): string[] {
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
}

/** Blind to line ends. Undefined for a binary file. */
export async function hunksOf(ws: Workspace, change: FileChange): Promise<Hunk[] | undefined> {
  const texts = await readTexts(ws, change);
  if (!texts) return undefined;
  const [before, after] = [splitLines(texts[0]), splitLines(texts[1])];
  const edits = (await editsBetween(before, after)) ?? [{ start: 0, end: before.length, lines: after }];
  let shift = 0;
  return edits.map(({ start, end, lines }) => {
    const newStart = start + shift + 1;
    shift += lines.length - (end - start);
    return { oldStart: start + 1, removed: before.slice(start, end), newStart, added: lines };
  });
}

export async function changedLines(ws: Workspace, change: FileChange): Promise<ChangedLines> {
  const hunks = await hunksOf(ws, change);
  if (!hunks) return { added: [], removed: [], binary: true };
  return {
    added: hunks.flatMap(({ added, newStart }) => added.map((text, offset) => ({ number: newStart + offset, text }))),
    removed: hunks.flatMap(({ removed }) => removed),
    binary: false,
  };
}

export async function unifiedDiff(ws: Workspace, changes: FileChange[]): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH, headerOptions: FILE_HEADERS_ONLY };
  let diff = '';
  for (const change of changes) {
    const { path, before, after } = change;
    const [from, to] = [before ? `a/${path}` : '/dev/null', after ? `b/${path}` : '/dev/null'];
    if (before && after && before.mode !== after.mode) diff += `Mode of ${path}: ${before.mode} -> ${after.mode}\n`;
    if (before?.blob === after?.blob) continue;
    const texts = await readTexts(ws, change);
    if (!texts) diff += `Binary files ${from} and ${to} differ\n`;
    else
      diff +=
        createTwoFilesPatch(from, to, ...texts, undefined, undefined, options) ??
        `Files ${from} and ${to} differ in more than ${MAX_EDIT_LENGTH} lines\n`;
  }
  return diff;
}
