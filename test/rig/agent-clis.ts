// The real agent CLIs, pointed at the scripted model. Each gets a bare environment and home, so it finds no account.
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { HOSTS } from '../../src/hosts';
import { pathWith } from './cache';
import type { Conversation, Move, Script } from './conversation';
import { ScriptedModel } from './model';
import { startGroup } from './process-group';
import { nodeFor, npmProgram } from './provision';

export const agentNames = ['copilot', 'claude', 'codex'] as const;
export type AgentName = (typeof agentNames)[number];

/** A call of the agent's own shell tool. */
export function shellCall(agent: AgentName, command: string): Move {
  if (agent === 'codex') return ['exec_command', { cmd: command, login: false }];
  return [agent === 'claude' ? 'Bash' : 'bash', { command, description: 'Run a command' }];
}

export interface AgentCommand {
  program: string;
  /** The prompt goes after these. */
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** How to start an agent in `folder` without questions, for tests in which something else starts it. */
export function agentCommand(agent: AgentName, model: ScriptedModel, folder: string, home: string): AgentCommand {
  const program = npmProgram(agent);
  const args = HOSTS[agent].unattended.slice(1, -1);
  const env = { HOME: home, PATH: pathWith(path.dirname(nodeFor())), SHELL: '/bin/bash' };
  if (agent === 'copilot') {
    const provider = {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_MODEL: 'scripted',
    };
    return { program, args, env: { ...env, ...provider } };
  }
  if (agent === 'claude') {
    const provider = { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'none' };
    return { program, args, env: { ...env, ...provider, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' } };
  }
  const config = {
    model: 'scripted',
    model_provider: 'scripted',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    features: { plugins: false },
    model_providers: { scripted: { name: 'Scripted', base_url: `${model.url}/v1`, wire_api: 'responses' } },
    projects: { [fs.realpathSync(folder)]: { trust_level: 'trusted' } },
  };
  fs.mkdirSync(path.join(home, '.codex'), { recursive: true });
  fs.writeFileSync(path.join(home, '.codex/config.toml'), stringify(config));
  return { program, args, env };
}

/** Runs one agent process through `script`. Throws unless it plays all of it and exits with 0. */
export async function runAgent(
  agent: AgentName,
  folder: string,
  script: Script,
  options: { args?: string[]; env?: NodeJS.ProcessEnv } = {},
): Promise<Conversation> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'gateboard-agent-'));
  const model = await ScriptedModel.start();
  const prompt = 'Play the script.';
  const conversation = model.play(prompt, script);
  const { program, args, env } = agentCommand(agent, model, folder, home);
  const group = startGroup(program, [...args, prompt, ...(options.args ?? [])], folder, { ...env, ...options.env });
  const limit = setTimeout(group.stop, 180_000);
  try {
    const [code] = await once(group.child, 'close');
    model.check();
    if (code !== 0 || conversation.state !== 'finished') {
      throw new Error(`${agent} ended with ${code} in ${conversation}:\n${group.output()}`);
    }
    return conversation;
  } finally {
    clearTimeout(limit);
    group.stop();
    model.close();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
