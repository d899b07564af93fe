export interface ShellCommand {
  text: string;
  cwd: string;
  dialect: 'posix' | 'powershell';
}

/** A change to the file system. Paths are absolute but unresolved: `..` and links are still in them. */
export type Write =
  /** `remove` counts for all that is under the path. `within` changes something unknown at or under it. */
  | { how: 'write' | 'remove' | 'make-folder' | 'within'; path: string }
  /** The path becomes a copy of `from`, which may be a folder. */
  | { how: 'copy'; path: string; from: string };

/** One tool call, whichever host made it. */
export type Action =
  | { kind: 'edit'; writes: Write[] }
  /** With no paths: a tool that only searches the workspace, keeps a to-do list or asks the person. */
  | { kind: 'read'; paths: string[] }
  | { kind: 'shell'; commands: ShellCommand[] }
  /** VS Code commands, and the shell commands that they amount to. */
  | { kind: 'editor-command'; ids: string[]; commands: ShellCommand[] }
  | { kind: 'fetch' }
  | { kind: 'subagent' }
  | { kind: 'board'; verb: string; input: Record<string, unknown> }
  | { kind: 'other'; tool: string };

/** A `gateboard` command. What could not be read without running something is left out. */
export interface BoardCall {
  verb: string;
  args: string[];
  id?: string;
  for?: string;
  run?: string;
}

/** A git command that throws uncommitted changes away. */
export interface Discard {
  cwd: string;
  pathspecs: string[];
  tracked: boolean;
  untracked: boolean;
  /** Stashed changes can be brought back. */
  stashed: boolean;
}

/** What a command line can be seen to do without running it. */
export interface ShellEffects {
  writes: Write[];
  discards: Discard[];
  pushes: boolean;
  boardCalls: BoardCall[];
  /** Where its programs run. */
  folders: string[];
  /** It is one `gateboard` command, perhaps fed with text, and nothing else. */
  lone: boolean;
}

export function isAbsolute(path: string): boolean {
  return /^([\\/]|[a-z]:[\\/]|~([\\/]|$))/i.test(path);
}

/** Joins without normalising, because `link/..` is not `.`. */
export function pathFrom(cwd: string, path: string): string {
  return isAbsolute(path) ? path : `${cwd}/${path}`;
}
