/** One content of a file, as git names it. `mode` is git's too: 100644, 100755, 120000 or 160000. */
export interface Version {
  blob: string;
  mode: string;
}

export const regularFile = (blob: string): Version => ({ blob, mode: '100644' });

/** `path` is from the board's root, with forward slashes, and may start with `../`. `null` means that there is no file. */
export interface FileChange {
  path: string;
  before: Version | null;
  after: Version | null;
}

/** An item's change: the difference between two git trees. */
export interface Change {
  base: string;
  head: string;
}

/** Why a change does not go together with those of `items`, or else with the code beneath it. */
export interface Clash {
  items: string[];
  /** The files that conflict. */
  paths: string[];
  failure?: { command: string; tests: string[] };
}

/** What became of the items that a change stood on. */
export interface Shifts {
  changed: string[];
  dropped: string[];
}

/** Why a file's content is in no snapshot. `bulky` is a large or one of very many files that no run has touched. */
export type WhyUnkept = 'bulky' | 'too-large' | 'unreadable' | 'nested';

/** A worktree at one moment. */
export interface Snapshot {
  at: number;
  /** Null before the first commit. */
  commit: string | null;
  /** The other side of an unfinished merge. */
  merging?: string;
  /** What committing every file would make, but for the unkept ones. */
  tree: string;
  /** Uncommitted files that `tree` holds as they were committed, or not at all. */
  unkept: Record<string, WhyUnkept>;
  /** The permissions of uncommitted files that others may not read, which git does not keep. */
  permissions: Record<string, number>;
}

export function sameVersion(a: Version | null | undefined, b: Version | null | undefined): boolean {
  return a?.blob === b?.blob && a?.mode === b?.mode;
}

/** A file may be named `constructor`, which every object seems to hold. */
export function entryFor<Value>(byPath: Readonly<Record<string, Value>>, path: string): Value | undefined {
  return Object.hasOwn(byPath, path) ? byPath[path] : undefined;
}

export function pathsOf(changes: readonly { path: string }[]): string[] {
  return changes.map(({ path }) => path);
}

export function reversed(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

/** `a/b/c` gives `a` and `a/b`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
}

export function isUnder(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Whether a path is in this board's own folder, or in that of another board. */
export function isOnBoard(path: string): boolean {
  return path.toLowerCase().split('/').includes('.gateboard');
}
