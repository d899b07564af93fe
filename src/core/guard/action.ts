import type { ToolVerb } from '../verbs';

export interface ShellCommand {
  text: string;
  cwd: string;
  dialect: 'posix' | 'powershell';
}

/** A change to the file system. Paths are absolute but unresolved: `..` and links are still in them. */
export type Write =
  /** `replace` is a write that keeps nothing of the file. `remove` counts for all that is under the path. `within` changes something unknown at or under it. */
  | { how: 'write' | 'replace' | 'remove' | 'make-folder' | 'within'; path: string }
  /** The path becomes a copy of `from`, which may be a folder. */
  | { how: 'copy'; path: string; from: string };

/** One tool call, whichever host made it. */
export type Action =
  /** Renaming a `symbol` changes the other files that use it too. */
  | { kind: 'edit'; writes: Write[]; symbol?: string }
  /** With no paths: a tool that only searches the workspace, keeps a to-do list or asks the person. */
  | { kind: 'read'; paths: string[] }
  /** `folder` is given where the call names one to run in. */
  | { kind: 'shell'; commands: ShellCommand[]; folder?: string }
  /** A task, a test or a notebook's cell: it runs more than its command lines show. */
  | { kind: 'task'; label?: string; commands: ShellCommand[] }
  /** VS Code commands, and the shell commands that they amount to. */
  | { kind: 'editor-command'; ids: string[]; commands: ShellCommand[] }
  | { kind: 'fetch' }
  /** The prompt is given where the host tells a subagent from its parent by nothing else. */
  | { kind: 'subagent'; prompt?: string }
  /** It starts another chat, or speaks in one as the person would. */
  | { kind: 'other-chat'; tool: string }
  | { kind: 'board'; verb: ToolVerb; input: Record<string, unknown> }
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
  ignored: boolean;
  /** Stashed changes can be brought back. */
  stashed: boolean;
}

/** A git command that makes a commit, or moves HEAD. */
export interface HistoryChange {
  cwd: string;
  how: 'commit' | 'move';
  /** What a commit takes besides what is staged already. */
  pathspecs: string[];
}

/** What a command line can be seen to do without running it. */
export interface ShellEffects {
  writes: Write[];
  discards: Discard[];
  history: HistoryChange[];
  pushes: boolean;
  boardCalls: BoardCall[];
  /** Where its programs run. */
  folders: string[];
  /** Where those of its programs run whose writes cannot be told, or '' where even that cannot. */
  opaqueIn: string[];
  /** The files and folders that its reading programs are given. */
  reads: string[];
  /** The first thing that it does which is not known to be mere reading, such as "run npm". */
  beyondReading?: string;
}

export function isAbsolute(path: string): boolean {
  return /^([\\/]|[a-z]:[\\/]|~([\\/]|$))/i.test(path);
}

/** Joins without normalising, because `link/..` is not `.`. */
export function pathFrom(cwd: string, path: string): string {
  return isAbsolute(path) ? path : `${cwd}/${path}`;
}
