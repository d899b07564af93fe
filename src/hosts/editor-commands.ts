import type { Action, ShellCommand } from '../core/guard/action';
import { orNothing } from '../core/or-nothing';
import { SYSTEM_DIALECT } from './dialect';
import { savedTask } from './editor-tasks';
import { list, record, strings } from './tool-input';

/** VS Code's git commands, as the command lines that they amount to at most. */
const GIT_EQUIVALENTS: [id: RegExp, text: string][] = [
  [
    /^(git\.(push|sync|publish|deleteRemote)|github\.(publish|createPullRequest)$|pr\.(create|pushAndCreate)$)/,
    'git push',
  ],
  [/^git\.clean(All)?$/, 'git reset --hard; git clean -fd :/'],
  [/^git\.(cleanAllTracked|revertChange|revertSelectedRanges)$/, 'git reset --hard'],
  [/^git\.cleanAllUntracked$/, 'git clean -fd :/'],
  [/^git\.stash(Staged)?$/, 'git stash'],
  [/^git\.stashIncludeUntracked$/, 'git stash -u'],
];

interface Call {
  id: string;
  args: unknown[];
}

/** A call, and those that it makes through `runCommands` or a `command:` link. */
function withNested(call: Call): Call[] {
  const listed = call.id === 'runCommands' ? call.args.flatMap((arg) => list(record(arg).commands)) : [];
  const nested = listed.map((one) => ({ id: String(record(one).command ?? one), args: list(record(one).args) }));
  const linked = [...JSON.stringify(call.args).matchAll(/"command:([\w.-]+)/g)].map(([, id = '']) => ({
    id,
    args: [],
  }));
  return [call, ...[...nested, ...linked].flatMap(withNested)];
}

function shellCommands({ id, args }: Call, cwd: string): ShellCommand[] {
  const given = (key: string): string[] =>
    args.flatMap((arg) => (typeof arg === 'string' ? arg : strings(record(arg), key)));
  if (id === 'workbench.action.tasks.runTask') return given('task').flatMap((label) => savedTask(label, cwd).commands);
  if (id === 'workbench.action.terminal.sendSequence') {
    return given('text').map((text) => ({ text: text.replaceAll('\r', '\n'), cwd, dialect: SYSTEM_DIALECT }));
  }
  return GIT_EQUIVALENTS.filter(([pattern]) => pattern.test(id)).map(([, text]) => ({ text, cwd, dialect: 'posix' }));
}

/** The tool's schema says that arguments are strings, so an object may arrive as JSON text. */
function decoded(arg: unknown): unknown {
  return (typeof arg === 'string' && /^\s*[[{]/.test(arg) && orNothing(() => JSON.parse(arg))) || arg;
}

export function editorCommandAction(id: string, args: unknown[], cwd: string): Action {
  const calls = withNested({ id: id.trim(), args: args.map(decoded) });
  return {
    kind: 'editor-command',
    ids: calls.map((call) => call.id),
    commands: calls.flatMap((call) => shellCommands(call, cwd)),
  };
}
