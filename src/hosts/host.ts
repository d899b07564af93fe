// What Gateboard must know of a program that runs agents. Each host is one file that fills this in.
import type { Place } from '../store/place';
import type { Tools } from './adapters';

/** Those that `gateboard connect` sets up. The extension sets up VS Code by itself. */
export const CONNECTABLE = ['copilot', 'claude', 'codex'] as const;
export type ConnectableId = (typeof CONNECTABLE)[number];
export type HostId = 'vscode' | ConnectableId;

/** A value under a key, or one more value in a list. */
export type JsonAddition = { key: string[]; value: unknown } | { list: string[]; value: unknown };

/**
 * Gateboard's part of one of a host's files. With `foundAbove`, the host also reads that file in the folders above.
 * `forWorker` is added to the server in a worker's tree.
 */
export type HostFile = { file: string; foundAbove?: true } & (
  { json: JsonAddition[] } | { tomlServer: object; forWorker: object } | { instructions: true }
);

/** Passed in, so that the hook loads no parser. Each gives nothing for a file that it cannot read. */
export interface SettingsReader {
  json(file: string): unknown;
  strictJson(file: string): unknown;
  toml(file: string): unknown;
}

/** A fault in the set-up, and what the person does about it. */
export interface Flaw {
  why: string;
  cure: string;
}

/** How a host confines its agent's commands. A sandbox is a command line, to whose end the command is added. */
export interface HostSandbox {
  /** The MCP capability that asks for it with each call. */
  capability: string;
  commandFrom(meta: Record<string, unknown>): string[] | undefined;
  /** The folder that it was made for. Nothing, for another host's. */
  folderOf(command: readonly string[]): string | undefined;
  /** It allows in the folder `to` what it allowed in `from`, instead. */
  moved(command: readonly string[], from: string, to: string): string[];
}

export interface Host {
  id: HostId;
  name: string;
  tools: Tools;
  /** The variable by which its shell names it. It proves nothing. */
  shellVariable: string;
  /** The variable that tells its hooks where the project is, which the agent may have left with `cd`. */
  projectVariable?: string;
  /** Paths, with forward slashes, where it saves long replies and attachments for the model to read. */
  savedForAgent?: RegExp;
  /** The person's own files that can turn its hooks off. */
  userSettings(): string[];
  /** The same in a project, from any of its folders. */
  projectSettings: string[];
  /** It also runs other hosts' hooks. Of these, the first that is installed answers for it. */
  runsHooksOf?: { hosts: HostId[]; isCalling(): boolean };
  /** It may start the extension's tools before the hook has answered. */
  outrunsHook?: true;
  /** Its file tools wait for ever on a file outside the window's folders, unless the hook allows them. */
  asksOutsideWorkspace?: true;
  /** Its name as an MCP client. */
  mcpClient?: string;
  /** How long a tool may wait without the host giving up on the call. */
  longestWaitSeconds: number;
  sandbox?: HostSandbox;
  /** Whether its hook is in the project's files, and so may reach teammates. Otherwise it is this user's own. */
  inProject: boolean;
  launcherFolder(place: Place): string;
  hooksFile(place: Place): string;
  /** Why it will not run the guard although that is in `hooksFile`. */
  whyOff(place: Place, read: SettingsReader): Flaw | undefined;
  /** What to do when a claim has come without its hook. */
  whenUnseen(): string;
}

export interface ConnectableHost extends Host {
  files(place: Place): HostFile[];
  /** Its program and arguments for a worker that nobody watches, with no more rights than that work needs. */
  unattended: readonly [program: string, ...args: string[]];
  /** What only the person can do. */
  stillToDo(): string;
}
