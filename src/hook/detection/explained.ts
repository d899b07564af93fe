// Takes out the changes that the journal accounts for, and those to the board's files that alter only their layout.
import fs from 'node:fs';
import { type FileChange, isOnBoard, isUnder, type Version } from '../../core/changes';
import { orNothing } from '../../core/or-nothing';
import { saysTheSame } from '../../core/documents/meaning';
import { readVersion, writeBlob } from '../../git/objects';
import { EDIT_LASTS_MS } from '../../runs/change/authorship';
import { contentMark, type JournalEntry, readJournal } from '../../store/journal';
import { localPath } from '../../store/local-state';
import type { Place } from '../../store/place';

/** A write is journalled just before it is made, and no lock keeps a snapshot from falling between the two. */
const WRITE_LASTS_MS = 2000;

export interface Span {
  from: number;
  to: number;
}

async function textOf(place: Place, version: Version | null): Promise<string | undefined> {
  return version ? (await readVersion(place, version)).toString() : undefined;
}

function touchedSince(entries: readonly JournalEntry[], since: number): string[] {
  const touches = entries.filter(({ kind }) => kind !== 'write' && kind !== 'save');
  const latest = new Map(touches.map((entry) => [entry.path, entry]));
  return [...latest.values()].filter(({ kind, at }) => at >= since || kind === 'editing').map(({ path }) => path);
}

/** What is left of a change. A write counts only where it starts from what the one before it left. */
async function remainder(
  place: Place,
  change: FileChange,
  entries: JournalEntry[],
  span: Span,
): Promise<FileChange | undefined> {
  const { path, after } = change;
  if (entries.length === 0 && !isOnBoard(path)) return change;
  let { before } = change;
  const [old, now] = await Promise.all([textOf(place, before), textOf(place, after)]);
  let mark = contentMark(old);
  const possible = new Set<string>();
  for (const entry of entries) {
    const saved =
      entry.kind === 'save' &&
      entry.at >= span.from &&
      entry.copy &&
      orNothing(() => fs.readFileSync(localPath(place, 'copy', entry.copy!)));
    if (!saved && (entry.kind !== 'write' || entry.before !== mark)) continue;
    if (entry.at < span.to - WRITE_LASTS_MS) possible.clear();
    mark = saved ? contentMark(saved.toString()) : entry.kind === 'write' ? entry.after : mark;
    possible.add(mark);
    // Revert then goes back to what the person saved, and no further.
    if (saved) before = { blob: await writeBlob(place, path, saved), mode: (before ?? after)?.mode ?? '100644' };
  }
  const isLayout = isOnBoard(path) && old !== undefined && now !== undefined && saysTheSame(path, old, now);
  return possible.has(contentMark(now)) || isLayout ? undefined : { path, before, after };
}

export async function unexplained(place: Place, changes: FileChange[], span: Span): Promise<FileChange[]> {
  if (changes.length === 0) return [];
  const entries = readJournal(place, span.from - EDIT_LASTS_MS);
  const touched = touchedSince(entries, span.from);
  const byPath = new Map<string, JournalEntry[]>(changes.map(({ path }) => [path, []]));
  for (const entry of entries) if (entry.at >= span.from - WRITE_LASTS_MS) byPath.get(entry.path)?.push(entry);
  const left: FileChange[] = [];
  for (const change of changes) {
    if (touched.some((path) => isUnder(change.path, path))) continue;
    const rest = await remainder(place, change, byPath.get(change.path) ?? [], span);
    if (rest) left.push(rest);
  }
  return left;
}
