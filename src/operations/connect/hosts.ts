// What each host needs, and where it looks for it.
import os from 'node:os';
import path from 'node:path';
import type { Place } from '../../store/place';
import { markdownSetting, tomlSetting } from './block-settings';
import { whyCodexDistrusts, whyHooksDisabled, whyNotStrictJson } from './guard-state';
import { MARK } from './host';
import type { Host, HostId } from './host';
import { jsonSetting } from './json-settings';
import type { Entry } from './json-settings';
import { launcherIn, shellWord } from './launcher';

const COMMIT =
  'Commit these files if you use linked worktrees. A teammate who has not connected is not guarded by them.';

/**
 * A project's files reach the launcher through a git alias of this clone: they name no path, and read the same in sh,
 * cmd and PowerShell. Where the alias is missing, the hook does nothing.
 */
const PROJECT_SERVER = { command: 'git', args: [MARK, 'mcp'] };

function projectHook(host: HostId): object {
  const script = `git config alias.${MARK} >/dev/null || exit 0; git ${MARK} hook ${host}`;
  return { hooks: [{ type: 'command', command: `git -c "alias.gateboard-guard=!${script}" gateboard-guard` }] };
}

function aroundTools(hook: object): Entry[] {
  return ['PreToolUse', 'PostToolUse'].map((event) => ({ list: ['hooks', event], value: hook }));
}

function cloneFolder(place: Place): string {
  return path.join(place.gitCommonDir, 'gateboard', MARK);
}

function inCopilotHome(...parts: string[]): string {
  return path.resolve(process.env.COPILOT_HOME || path.join(os.homedir(), '.copilot'), ...parts);
}

/** Copilot CLI silently skips a project's hooks and servers until its folder is trusted for good, so it gets the user's. */
const copilot: Host = {
  name: 'Copilot CLI',
  inProject: false,
  folder: () => inCopilotHome('hooks', MARK),
  hooksFile: () => inCopilotHome('hooks', 'gateboard.json'),
  settings(place, instructions) {
    const { sh, cmd } = launcherIn(this.folder(place));
    const quoted = `'${cmd.replace(/['‘’]/g, '$&$&')}'`;
    // A hook that fails makes Copilot CLI deny every tool, so a missing launcher must not fail.
    const hook = {
      type: 'command',
      bash: `[ ! -f ${shellWord(sh)} ] || /bin/sh ${shellWord(sh)} hook copilot`,
      powershell: `if (Test-Path -LiteralPath ${quoted}) { & ${quoted} hook copilot }`,
    };
    const start =
      process.platform === 'win32' ? { command: cmd, args: ['mcp'] } : { command: '/bin/sh', args: [sh, 'mcp'] };
    return [
      jsonSetting(inCopilotHome('mcp-config.json'), [
        { key: ['mcpServers', 'gateboard'], value: { type: 'stdio', ...start, tools: ['*'] } },
      ]),
      jsonSetting(this.hooksFile(place), [{ key: ['version'], value: 1 }, ...aroundTools(hook)]),
      markdownSetting(inCopilotHome('copilot-instructions.md'), instructions),
    ];
  },
  whyOff: () => whyHooksDisabled(inCopilotHome('settings.json')),
  stillToDo: 'Start a new Copilot CLI session. This holds for all your projects that have a board.',
};

const claude: Host = {
  name: 'Claude Code',
  inProject: true,
  folder: cloneFolder,
  hooksFile: ({ tree }) => path.join(tree, '.claude', 'settings.json'),
  settings(place, instructions) {
    const allowTools = { list: ['permissions', 'allow'], value: 'mcp__gateboard' };
    return [
      jsonSetting(path.join(place.tree, '.mcp.json'), [{ key: ['mcpServers', 'gateboard'], value: PROJECT_SERVER }]),
      jsonSetting(this.hooksFile(place), [allowTools, ...aroundTools(projectHook('claude'))]),
      markdownSetting(path.join(place.tree, '.claude', 'rules', 'gateboard.md'), instructions),
    ];
  },
  whyOff(place) {
    const file = this.hooksFile(place);
    return (
      whyNotStrictJson(file) ??
      whyHooksDisabled(file) ??
      whyHooksDisabled(path.join(path.dirname(file), 'settings.local.json'))
    );
  },
  stillToDo: `Start \`claude\` in the board's folder, trust the folder, and allow its "gateboard" server when asked. ${COMMIT}`,
};

const codex: Host = {
  name: 'Codex',
  inProject: true,
  folder: cloneFolder,
  hooksFile: ({ tree }) => path.join(tree, '.codex', 'hooks.json'),
  settings(place, instructions) {
    const server = { ...PROJECT_SERVER, env_vars: ['GATEBOARD_WORKER'], default_tools_approval_mode: 'approve' };
    return [
      tomlSetting(path.join(place.tree, '.codex', 'config.toml'), server),
      jsonSetting(this.hooksFile(place), aroundTools(projectHook('codex'))),
      markdownSetting(path.join(place.tree, 'AGENTS.md'), instructions),
    ];
  },
  whyOff(place) {
    return whyNotStrictJson(this.hooksFile(place)) ?? whyCodexDistrusts(this.hooksFile(place));
  },
  stillToDo: `Start \`codex\` in the board's folder, and trust the project and its two hooks when asked. ${COMMIT}`,
};

export const HOSTS: Record<HostId, Host> = { copilot, claude, codex };
