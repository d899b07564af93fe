import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { RunKind } from '../core/states';
import { WORKER_AGENTS, workerPrompt } from '../operations/editor-support';

const OPEN = 'workbench.action.chat.open';
const SET_UP = 'workbench.action.chat.triggerSetup';
/** The Copilot harness lists a new chat's agents a moment late, and says nothing when it has. */
const AGENTS_LISTED_MS = 1000;

/** Only an editor that is built for Copilot has the command that sets it up. A fork has a chat of its own, or none. */
export async function hasChat(): Promise<boolean> {
  const switchedOff = vscode.workspace.getConfiguration('chat').get('disableAIFeatures') === true;
  const isInstalled = vscode.extensions.getExtension('GitHub.copilot-chat') !== undefined;
  return !switchedOff && (isInstalled || (await vscode.commands.getCommands()).includes(SET_UP));
}

async function offerOtherAgent(query: string): Promise<void> {
  const [connect, copy] = ['Connect Agent', 'Copy Prompt'];
  const message = 'This editor has no Copilot chat. Connect another agent, and give it the prompt.';
  const choice = await vscode.window.showInformationMessage(message, connect, copy);
  if (choice === connect) await vscode.commands.executeCommand('gateboard.connect');
  if (choice === copy) await vscode.env.clipboard.writeText(query);
}

/** In a remote window the Copilot harness shows the chosen agent but does not apply it, so its file goes along. */
function agentFiles(agent: string): vscode.Uri[] {
  const file = `${agent.replace('Gateboard ', '').toLowerCase()}.agent.md`;
  return vscode.env.remoteName ? [vscode.Uri.file(path.join(__dirname, '..', 'media', 'agents', file))] : [];
}

async function openChat(agent: string, query: string): Promise<void> {
  if (!(await hasChat())) return offerOtherAgent(query);
  await vscode.commands.executeCommand('workbench.action.chat.newChat');
  await vscode.commands.executeCommand(OPEN, { query, mode: agent, isPartialQuery: true });
  await sleep(AGENTS_LISTED_MS);
  await vscode.commands.executeCommand(OPEN, { query, mode: agent, attachFiles: agentFiles(agent) });
}

/** A fresh chat, so that the run starts from its brief and from nothing else. */
export function startWorker(id: string, kind: RunKind, apart = false): Promise<void> {
  return openChat(WORKER_AGENTS[kind], workerPrompt(id, kind, apart));
}

export function startDispatcher(): Promise<void> {
  return openChat('Gateboard Dispatcher', 'Run the queue: call gateboard_batch and follow its next step.');
}

/** After an answer. The new chat's brief holds it. */
export async function offerToCarryOn(id: string, kind: RunKind, apart: boolean): Promise<void> {
  const carryOn = 'Carry On in Chat';
  if ((await vscode.window.showInformationMessage('Your answer is recorded.', carryOn)) === carryOn)
    await startWorker(id, kind, apart);
}
