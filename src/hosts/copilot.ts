// Copilot CLI. VS Code's Copilot harness is the same runtime, with more tools.
import os from 'node:os';
import path from 'node:path';
import { t } from '../core/language';
import { edit, fetching, harmless, lingering, patch, reading, shell } from './adapters';
import { SYSTEM_DIALECT } from './dialect';
import type { ConnectableHost } from './host';
import { AROUND_TOOLS, hookEntries, launcherIn, MARK, userHook, whyHooksDisabled } from './launching';
import { strings } from './tool-input';

/** A subagent has a session id of its own, and only its first prompt tells whose it is. */
export const COPILOT_EVENTS = [...AROUND_TOOLS, 'UserPromptSubmit'];

export function inCopilotHome(...parts: string[]): string {
  return path.resolve(process.env.COPILOT_HOME || path.join(os.homedir(), '.copilot'), ...parts);
}

/** As a hook's environment tells it. Where in doubt it is the editor, which is then guarded. */
export function copilotRuntime(): 'cli' | 'editor' | undefined {
  const { COPILOT_PROJECT_DIR, COPILOT_CLI_BINARY_VERSION, AI_AGENT } = process.env;
  if (!COPILOT_PROJECT_DIR) return undefined;
  return COPILOT_CLI_BINARY_VERSION && AI_AGENT !== 'github_copilot_vscode_agent' ? 'cli' : 'editor';
}

export const copilot: ConnectableHost = {
  id: 'copilot',
  name: 'Copilot CLI',
  tools: {
    'Write Edit create edit': edit,
    apply_patch: patch,
    str_replace_editor: (input, cwd) => (input.command === 'view' ? reading() : edit)(input, cwd),
    Bash: shell(SYSTEM_DIALECT),
    bash: shell('posix'),
    powershell: shell('powershell'),
    write_bash: lingering(shell('posix')),
    write_powershell: lingering(shell('powershell')),
    'Read view': reading(),
    'Glob glob': reading('pattern'),
    'Grep grep rg': reading('glob'),
    'WebFetch web_fetch web_search': fetching,
    'Agent task': (input) => ({ kind: 'subagent', prompt: strings(input, 'prompt')[0] }),
    [`read_bash list_bash stop_bash read_powershell list_powershell stop_powershell read_agent list_agents write_agent
      sql update_todo report_intent ask_user task_complete`]: harmless,
  },
  shellVariable: 'COPILOT_CLI',
  projectVariable: 'COPILOT_PROJECT_DIR',
  savedForAgent: /\/\d+-copilot-tool-output-[\w-]+\.txt$/,
  userSettings: () => ['config.json', 'settings.json', 'hooks', 'installed-plugins'].map((name) => inCopilotHome(name)),
  projectSettings: ['.github/hooks', '.github/copilot/settings.json', '.github/copilot/settings.local.json'],
  runsHooksOf: { hosts: ['copilot', 'claude'], isCalling: () => copilotRuntime() === 'cli' },
  mcpClient: 'copilot-cli',
  longestWaitSeconds: 150,

  // It silently skips a project's hooks and servers until its folder is trusted for good, so it gets the user's.
  inProject: false,
  launcherFolder: () => inCopilotHome('hooks', MARK),
  hooksFile: () => inCopilotHome('hooks', 'gateboard.json'),
  files(place) {
    const folder = this.launcherFolder(place);
    const { sh, cmd } = launcherIn(folder);
    const start =
      process.platform === 'win32' ? { command: cmd, args: ['mcp'] } : { command: '/bin/sh', args: [sh, 'mcp'] };
    const server = { key: ['mcpServers', 'gateboard'], value: { type: 'stdio', ...start, tools: ['*'] } };
    const hooks = hookEntries(COPILOT_EVENTS, userHook(folder, 'copilot'));
    return [
      { file: inCopilotHome('mcp-config.json'), json: [server] },
      { file: this.hooksFile(place), json: [{ key: ['version'], value: 1 }, ...hooks] },
      { file: inCopilotHome('copilot-instructions.md'), instructions: true },
    ];
  },
  whyOff: (_, read) => whyHooksDisabled(inCopilotHome('settings.json'), read),
  unattended: [
    'copilot',
    '--allow-tool=write',
    '--allow-tool=shell',
    '--allow-tool=gateboard',
    '--no-ask-user',
    '-p',
    '{prompt}',
  ],
  whenUnseen: () => t('Start a new Copilot CLI session.'),
  stillToDo: () => t('Start a new Copilot CLI session. This holds for all your projects that have a board.'),
};
