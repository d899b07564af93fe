import * as vscode from 'vscode';
import { Refusal } from '../core/refusal';
import type { RunKind } from '../core/states';
import { WORKER_AGENTS, workerPrompt } from '../operations/runs/dispatch';

async function openChat(agent: string, query: string): Promise<void> {
  try {
    await vscode.commands.executeCommand('workbench.action.chat.newChat');
    await vscode.commands.executeCommand('workbench.action.chat.open', { query, mode: agent });
  } catch {
    throw new Refusal(
      'no-chat',
      'The chat could not be opened.',
      'Switch Copilot on, or use another agent: "Gateboard: Connect Agent".',
    );
  }
}

/** A fresh chat, so that the run starts from its brief and from nothing else. */
export function startWorker(id: string, kind: RunKind): Promise<void> {
  return openChat(WORKER_AGENTS[kind], workerPrompt(id, kind));
}

export function startDispatcher(): Promise<void> {
  return openChat('Gateboard Dispatcher', 'Run the queue: call gateboard_batch and follow its next step.');
}

/** After an answer. The new chat's brief holds it. */
export async function offerToCarryOn(id: string, kind: RunKind): Promise<void> {
  const carryOn = 'Carry On in Chat';
  if ((await vscode.window.showInformationMessage('Your answer is recorded.', carryOn)) === carryOn)
    await startWorker(id, kind);
}
