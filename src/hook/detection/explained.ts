// Takes out the changes that the journal accounts for.
import type { FileChange, Version } from '../../core/changes';
import { contentMark, type JournalEntry, readJournal } from '../../store/journal';
import { readSpelling, readVersion } from '../../workspace/archive';
import type { Workspace } from '../../workspace/git';

/** How long an edit that was let through may take to reach the disk, where no hook says that it has. */
const EDIT_LASTS_MS = 60_000;

async function markOf(ws: Workspace, path: string, version: Version | null): Promise<string> {
  if (!version) return '';
  return contentMark(((await readSpelling(ws, path, version)) ?? (await readVersion(ws, version))).toString());
}

function touchedSince(entries: readonly JournalEntry[], since: number): string[] {
  const touches = entries.filter(({ kind }) => kind === 'touching' || kind === 'touched');
  const latest = new Map(touches.map((entry) => [entry.path, entry]));
  return [...latest.values()].filter(({ kind, at }) => at >= since || kind === 'touching').map(({ path }) => path);
}

/** What is left of a change. A write counts only where it starts from what the one before it left. */
async function remainder(ws: Workspace, change: FileChange, entries: JournalEntry[]): Promise<FileChange | undefined> {
  if (entries.length === 0) return change;
  const { path, after } = change;
  let { before } = change;
  let [mark, steps] = [await markOf(ws, path, before), 0];
  for (const entry of entries) {
    if (entry.kind !== 'save' && (entry.kind !== 'write' || entry.before !== mark)) continue;
    [mark, steps] = [entry.after, steps + 1];
    // Revert then goes back to what the person saved, and no further.
    if (entry.kind === 'save' && entry.blob) before = { blob: entry.blob, mode: (before ?? after)?.mode ?? '100644' };
  }
  return steps > 0 && mark === (await markOf(ws, path, after)) ? undefined : { path, before, after };
}

export async function unexplained(ws: Workspace, changes: FileChange[], since: number): Promise<FileChange[]> {
  if (changes.length === 0) return [];
  const entries = readJournal(ws, since - EDIT_LASTS_MS);
  const touched = touchedSince(entries, since);
  const byPath = new Map<string, JournalEntry[]>(changes.map(({ path }) => [path, []]));
  for (const entry of entries) if (entry.at >= since) byPath.get(entry.path)?.push(entry);
  const left: FileChange[] = [];
  for (const change of changes) {
    if (touched.some((path) => `${change.path}/`.startsWith(`${path}/`))) continue;
    const rest = await remainder(ws, change, byPath.get(change.path) ?? []);
    if (rest) left.push(rest);
  }
  return left;
}
