export type Zone =
  | 'outside'
  /** The hosts' user-level hook settings and installed plugins. */
  | 'user-settings'
  /** A `.gateboard` folder, or the board's local state under git's directory. */
  | 'board'
  | 'git'
  /** The main worktree, seen from a linked one. */
  | 'main-worktree'
  /** In the agent's repository, but not under the board's root. */
  | 'beside-root'
  | 'root';

export interface Location {
  zone: Zone;
  /** Resolved as the file system would. */
  absolute: string;
  /** From the agent's own root, with forward slashes. */
  relative: string;
  /** It is a link that was not followed. */
  isLink: boolean;
}

export interface Uncommitted {
  path: string;
  tracked: boolean;
  staged: boolean;
}

/** What the guard may ask about the machine. Answers can be costly, so it asks only when it must. */
export interface Facts {
  /** Project files that can turn a host's hooks off, or add one. */
  hookSettings: readonly string[];
  /** Hosts put long replies and attachments in files outside the workspace, and tell the model to read them. */
  isSavedForAgent(location: Location): boolean;
  /** With `keepLink`, a link at the end of the path is the thing itself, as it is for `rm`. */
  locate(path: string, keepLink?: boolean): Location;
  /** Which closed zone lies somewhere under this folder, if any. */
  closedUnder(location: Location): 'board' | 'user-settings' | undefined;
  /** The name as the file system compares it: in lower case where letter case does not count. */
  fold(name: string): string;
  kindOf(path: string): 'file' | 'folder' | undefined;
  isIgnored(location: Location): boolean;
  /** The files at or under a path that git does not ignore, as absolute paths. */
  unignoredFiles(path: string): string[];
  /** The files of the same language as this one, in its repository, that hold a word. */
  filesNaming(word: string, beside: string): string[];
  /** Every file under a folder, relative to it. */
  contents(folder: string): string[];
  /** The names in a folder. */
  names(folder: string): string[];
  uncommitted(cwd: string, pathspecs: readonly string[]): Uncommitted[];
  /** The ignored files, and wholly ignored folders, among these. */
  ignored(cwd: string, pathspecs: readonly string[]): string[];
  /** When a file came to be. */
  bornAt(path: string): number;
  gitAlias(cwd: string, name: string): string | undefined;
}

export type DiskFacts = Omit<Facts, 'locate' | 'closedUnder' | 'fold' | 'hookSettings' | 'isSavedForAgent'>;
