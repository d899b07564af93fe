// Codex confines its shell but not its MCP servers, and a test is the agent's code. So it hands its policy to each call.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { isInside } from '../store/real-path';
import type { HostSandbox } from './host';
import { type Input, list, record, strings } from './tool-input';
import { orNothing } from '../core/or-nothing';

const CAPABILITY = 'codex/sandbox-state-meta';
const STATE_FLAG = '--sandbox-state-json';

/** Node gives a child sockets for its output, and in the Linux sandbox a Node that is given one prints nothing. */
const THROUGH_A_PIPE = process.platform === 'linux' ? ['bash', '-c', 'set -o pipefail; "$@" 2>&1 | cat', 'bash'] : [];

function stateIn(command: readonly string[]): Input | undefined {
  const at = command.indexOf(STATE_FLAG);
  return at < 0 ? undefined : record(JSON.parse(command[at + 1] ?? '{}'));
}

/** The policy names a file by a path, a glob or a URL. */
function pathIn(text: string): string | undefined {
  return path.isAbsolute(text) ? text : orNothing(() => fileURLToPath(text));
}

/** A copy in which all that lies in the folder `from` lies in `to`. */
function withPathsMoved(value: unknown, from: string, to: string): unknown {
  return JSON.parse(JSON.stringify(value), (_key, text: unknown) => {
    const file = typeof text === 'string' && pathIn(text);
    if (!file || !isInside(from, file)) return text;
    const moved = path.join(to, path.relative(from, file));
    return file === text ? moved : pathToFileURL(moved).href;
  });
}

export const codexSandbox: HostSandbox = {
  capability: CAPABILITY,

  commandFrom(meta) {
    const state = meta['codex/sandbox-state'] ?? meta[CAPABILITY];
    const [program = 'codex'] = strings(record(meta['codex/sandbox-launcher']), 'codexExecutable');
    return state ? [...THROUGH_A_PIPE, program, 'sandbox', STATE_FLAG, JSON.stringify(state), '--'] : undefined;
  },

  folderOf: (command) => pathIn(String(stateIn(command)?.sandboxCwd)),

  moved(command, from, to) {
    // Its own programs stay where they are, and they may be among the project's packages.
    const state = stateIn(command) ?? {};
    const profile = record(state.permissionProfile);
    const files = record(profile.file_system);
    // A right to write moves. A limit holds in both places.
    const entries = list(files.entries).flatMap((entry) => {
      const moved = withPathsMoved(entry, from, to);
      return record(entry).access === 'write' || isDeepStrictEqual(moved, entry) ? [moved] : [entry, moved];
    });
    const movedState = {
      ...state,
      sandboxCwd: withPathsMoved(state.sandboxCwd, from, to),
      ...(entries.length > 0 && { permissionProfile: { ...profile, file_system: { ...files, entries } } }),
    };
    return command.map((word, at) => (command[at - 1] === STATE_FLAG ? JSON.stringify(movedState) : word));
  },
};
