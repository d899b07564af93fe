// Codex.
import os from 'node:os';
import path from 'node:path';
import { sentences, t } from '../core/language';
import { fetching, harmless, lingering, patch, reading, shell, subagent } from './adapters';
import { codexSandbox } from './codex-sandbox';
import { SYSTEM_DIALECT } from './dialect';
import type { ConnectableHost, SettingsReader } from './host';
import {
  AROUND_TOOLS,
  cloneFolder,
  whatToCommit,
  hookEntries,
  MARK,
  PROJECT_SERVER,
  projectHookScript,
  whyNotStrictJson,
} from './launching';
import { list, record } from './tool-input';

/** The person's trust is in this very text, so a change to it switches the guard off until they trust it again. */
const HOOK = `git -c "alias.gateboard-guard=!${projectHookScript('codex')}" gateboard-guard`;
const howToStart = (): string =>
  t("Start `codex` in the board's folder, and trust the project and its two hooks when asked.");

/**
 * After one second Codex begins without a server that is not required, and a busy machine needs longer. The project's own
 * file cannot require it, or Codex would not start for a teammate who has no Gateboard.
 */
const AWAITED = { required: true, startup_timeout_sec: 60 };

/** A hook gets a tool's name either alone or straight after its namespace. */
function inNamespaces(namespaces: string, tools: string): string {
  return ['', ...namespaces.split(' ')].flatMap((space) => tools.split(' ').map((tool) => space + tool)).join(' ');
}

function inCodexHome(name: string): string {
  return path.join(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'), name);
}

/** Codex keeps the person's answer in their own settings, under the hook's file and position. */
function isTrusted(hooksFile: string, read: SettingsReader): boolean {
  const groups = list(record(record(read.json(hooksFile)).hooks).PreToolUse);
  const position = groups.findIndex((group) => JSON.stringify(group).includes(MARK));
  const answers = record(record(record(read.toml(inCodexHome('config.toml'))).hooks).state);
  const answer = record(answers[`${hooksFile}:pre_tool_use:${position}:0`]);
  return Boolean(answer.trusted_hash) && answer.enabled !== false;
}

export const codex: ConnectableHost = {
  id: 'codex',
  name: 'Codex',
  tools: {
    apply_patch: patch,
    'Bash exec_command shell_command': shell(SYSTEM_DIALECT),
    write_stdin: lingering(shell(SYSTEM_DIALECT)),
    view_image: reading(),
    web_search: fetching,
    [inNamespaces('multi_agent_v1 collaboration', 'spawn_agent')]: subagent,
    [inNamespaces('multi_agent_v1', 'wait_agent send_input close_agent resume_agent')]: harmless,
    [inNamespaces('collaboration', 'wait_agent send_message followup_task interrupt_agent list_agents')]: harmless,
    [inNamespaces('message_user', 'request_user_input')]: harmless,
    [inNamespaces('goals', 'create_goal get_goal update_goal')]: harmless,
    'list_agent_models update_plan': harmless,
  },
  shellVariable: 'CODEX_THREAD_ID',
  userSettings: () => ['config.toml', 'hooks.json'].map(inCodexHome),
  projectSettings: ['.codex/hooks.json', '.codex/config.toml'],
  mcpClient: 'codex-mcp-client',
  longestWaitSeconds: 50,
  sandbox: codexSandbox,

  inProject: true,
  launcherFolder: cloneFolder,
  hooksFile: ({ workDir }) => path.join(workDir, '.codex', 'hooks.json'),
  files(place) {
    const server = { ...PROJECT_SERVER, env_vars: ['GATEBOARD_WORKER'], default_tools_approval_mode: 'approve' };
    return [
      { file: path.join(place.workDir, '.codex', 'config.toml'), tomlServer: server, forWorker: AWAITED },
      { file: this.hooksFile(place), json: hookEntries(AROUND_TOOLS, { hooks: [{ type: 'command', command: HOOK }] }) },
      { file: path.join(place.workDir, 'AGENTS.md'), instructions: true },
    ];
  },
  whyOff(place, read) {
    // In a linked worktree it runs the main one's hooks, under the trust that those were given.
    const file = this.hooksFile({ ...place, workDir: place.root });
    const untrusted = { why: t('It skips hooks until you trust them.'), cure: howToStart() };
    return whyNotStrictJson(file, read) ?? (isTrusted(file, read) ? undefined : untrusted);
  },
  unattended: ['codex', 'exec', '--sandbox=workspace-write', '--config=mcp_optional_startup_grace_ms=0', '{prompt}'],
  whenUnseen: howToStart,
  stillToDo: () => sentences(howToStart(), whatToCommit()),
};
