// What the tests of the real agent CLIs share: a home of their own, and each host's way to name a tool.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { stringify } from 'smol-toml';
import { type AgentCommand, type AgentName, agentCommand } from '../rig/agent-clis';
import type { Move, Script } from '../rig/conversation';
import { ScriptedModel } from '../rig/model';
import { startGroup } from '../rig/process-group';
import { CLI, type Project, scratchFolder } from '../support/project';

export function boardCall(agent: AgentName, verb: string, input: object): Move {
  const server = { copilot: 'gateboard-', claude: 'mcp__gateboard__', codex: 'mcp__gateboard.' }[agent];
  return [`${server}gateboard_${verb}`, input];
}

export function createFile(agent: AgentName, file: string, text: string): Move {
  if (agent === 'copilot') return ['create', { path: file, file_text: text }];
  if (agent === 'claude') return ['Write', { file_path: file, content: text }];
  const added = text.trimEnd().replace(/^/gm, '+');
  return [
    'exec_command',
    { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${file}\n${added}\n*** End Patch\nEND`, login: false },
  ];
}

const HELP = 'Help with one thing.';

/** Starts a subagent, and waits for its end. */
export function subagent(agent: AgentName, prompt = HELP): Script {
  if (agent === 'copilot')
    return [['task', { name: 'helper', description: 'Help', prompt, agent_type: 'general-purpose' }]];
  if (agent === 'claude')
    return [['Agent', { description: 'Help', prompt, subagent_type: 'general-purpose', run_in_background: false }]];
  return [
    ['multi_agent_v1.spawn_agent', { message: prompt }],
    (replies) => ['multi_agent_v1.wait_agent', { targets: [JSON.parse(replies.at(-1)).agent_id], timeout_ms: 120_000 }],
  ];
}

/** What a host sends its hook before a push. */
export const pushIn = (cwd: string) =>
  JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: 's',
    cwd,
    tool_name: 'Bash',
    tool_input: { command: 'git push' },
  });

export const runIn = (reply: string) => /RUN-\w+/.exec(reply)?.[0] ?? assert.fail(`no run in: ${reply}`);

/** Runs `gateboard connect` for a user whose home is `home`. */
export function connect(project: Project, home: string, args: string[], cli = CLI) {
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  const { status, stdout } = spawnSync(process.execPath, [cli, 'connect', ...args, '--json'], {
    cwd: project.root,
    env,
    encoding: 'utf8',
  });
  return { status, ...JSON.parse(stdout) };
}

export function connectedHome(project: Project, ...agents: AgentName[]) {
  const home = scratchFolder();
  for (const agent of agents) assert.equal(connect(project, home, [agent]).status, 0);
  return home;
}

/** Stands for the person's yes to Codex's question about the project's hooks. */
async function trustHooks({ program, env }: AgentCommand, folder: string) {
  const server = spawn(program, ['app-server'], { cwd: folder, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const closed = once(server, 'close');
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [folder] } },
  ];
  for (const message of messages) server.stdin.write(`${JSON.stringify(message)}\n`);
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    const trusted = result.data[0].hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
    fs.appendFileSync(
      path.join(env.HOME, '.codex/config.toml'),
      `\n${stringify({ hooks: { state: Object.fromEntries(trusted) } })}\n`,
    );
    server.stdin.end();
  }
  await closed;
}

export async function commandLine(agent: AgentName, model: ScriptedModel, folder: string, home: string) {
  const command = agentCommand(agent, model, folder, home);
  if (agent === 'codex') await trustHooks(command, folder);
  return { line: [command.program, ...command.args], env: command.env };
}

/** `helper` is the script of a subagent whose prompt is the usual one. */
export async function play(
  agent: AgentName,
  folder: string,
  home: string,
  script: Script,
  { more = {}, helper = [] } = {},
) {
  const model = await ScriptedModel.start();
  const helping = model.play(HELP, helper);
  const conversation = model.play('Play the script.', script);
  const { line, env } = await commandLine(agent, model, folder, home);
  const group = startGroup(line[0], [...line.slice(1), 'Play the script.'], folder, { ...env, ...more });
  const limit = setTimeout(group.stop, 180_000);
  const [code] = await once(group.child, 'close');
  clearTimeout(limit);
  group.stop();
  model.close();
  assert.deepEqual([code, conversation.state], [0, 'finished'], group.output());
  return Object.assign(conversation, { helperReplies: helping.replies });
}
