// What this clone knows of an item's implementation: its change, and the evidence that it gathered itself.
import fs from 'node:fs';
import path from 'node:path';
import type { FileChange } from '../../core/changes';
import type { Judgement } from '../../core/evidence';
import type { Tested } from '../../core/log/events';
import type { TestCase } from '../../core/results';
import { readRecord, rename, writeRecord } from '../../store/files';
import type { Place } from '../../store/place';
import type { Workspace } from '../../workspace/git';
import type { Snapshot } from '../../workspace/snapshot';

export interface Evidence extends Omit<Tested, 'run'>, Judgement {
  /** Missing for the person's own run. */
  run?: string;
  at: string;
  command: string;
  /** The tree that the tests ran on, and the item's change in it. */
  snapshot: Snapshot;
  changes: FileChange[];
  cases?: TestCase[];
  uncovered: { path: string; lines: number[] }[];
  /** Result files that could not be read. */
  resultProblems: string[];
  outputFile: string;
}

export interface Work {
  /** The worktree of its last run. */
  tree: string;
  /** The tree at the live run's claim. */
  base?: Snapshot;
  /** The change up to its last report. */
  reported: FileChange[];
  /** The change of the blocked and failed runs since. */
  unfinished: FileChange[];
  setAside: boolean;
  /** What changed outside the scope during its runs. */
  outside: FileChange[];
  red?: Evidence;
  last?: Evidence;
  /** Whether the agent has been given `last`. */
  lastDelivered?: boolean;
  /** The run of the last report, and the passing run that it stood on. */
  report?: { run: string; green?: Evidence };
  recheck?: Evidence;
  /** Of its last report. */
  commit?: string;
  /** Its latest commit, of any report, and its whole change by then. */
  committed?: { commit: string; changes: FileChange[] };
}

function workFile(place: Place, item: string): string {
  return path.join(place.localDir, 'work', `${item}.json`);
}

export function readWork(place: Place, item: string): Work {
  return (
    readRecord(workFile(place, item)) ?? {
      tree: place.tree,
      reported: [],
      unfinished: [],
      setAside: false,
      outside: [],
    }
  );
}

/** Needs the board's lock. */
export function updateWork(place: Place, item: string, change: Partial<Work>): Work {
  const work = { ...readWork(place, item), ...change };
  writeRecord(workFile(place, item), work);
  return work;
}

export function workspaceOf(place: Place, { tree }: { tree: string }): Workspace {
  return { tree, localDir: place.localDir };
}

/** The items whose unfinished change would spoil the next item's tests. */
export function readHalfMade(place: Place): string[] {
  return readRecord(path.join(place.localDir, 'half-made.json')) ?? [];
}

export function markHalfMade(place: Place, item: string, halfMade: boolean): void {
  const items = readHalfMade(place);
  if (items.includes(item) === halfMade) return;
  writeRecord(
    path.join(place.localDir, 'half-made.json'),
    halfMade ? [...items, item] : items.filter((other) => other !== item),
  );
}

/** Can be repeated after a crash. */
export function moveWork(place: Place, from: string, to: string): void {
  if (!fs.existsSync(workFile(place, from))) return;
  if (readHalfMade(place).includes(from)) markHalfMade(place, to, true);
  markHalfMade(place, from, false);
  rename(workFile(place, from), workFile(place, to));
}
