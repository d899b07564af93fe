import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { RunKind } from '../core/states';
import { WORKER_AGENTS, workerPrompt } from '../operations/editor-support';
import { t } from './language';
import { oneAtATime } from './one-at-a-time';

const OPEN = 'workbench.action.chat.open';
const SET_UP = 'workbench.action.chat.triggerSetup';
/** The Copilot harness lists a new chat's agents a moment late, and says nothing when it has. */
const AGENTS_LISTED_MS = 1000;

/** Only an editor that is built for Copilot has the command that sets it up. A fork has a chat of its own, or none. */
let canSetUp = false;

/** For what cannot wait for the editor's list of commands. It goes by what `hasChat` saw last. */
export function seemsToHaveChat(): boolean {
  const switchedOff = vscode.workspace.getConfiguration('chat').get('disableAIFeatures') === true;
  const isInstalled = vscode.extensions.getExtension('GitHub.copilot-chat') !== undefined;
  return !switchedOff && (isInstalled || canSetUp);
}

export async function hasChat(): Promise<boolean> {
  canSetUp ||= (await vscode.commands.getCommands()).includes(SET_UP);
  return seemsToHaveChat();
}

async function offerOtherAgent(query: string): Promise<void> {
  const [connect, copy] = [t('Connect Agent'), t('Copy Prompt')];
  const message = t('This editor has no Copilot chat. Connect another agent, and give it the prompt.');
  const choice = await vscode.window.showInformationMessage(message, connect, copy);
  if (choice === connect) await vscode.commands.executeCommand('gateboard.connect');
  if (choice === copy) await vscode.env.clipboard.writeText(query);
}

/** In a remote window the Copilot harness shows the chosen agent but does not apply it, so its file goes along. */
function agentFiles(agent: string): vscode.Uri[] {
  const file = `${agent.replace('Gateboard ', '').toLowerCase()}.agent.md`;
  return vscode.env.remoteName ? [vscode.Uri.file(path.join(__dirname, '..', 'media', 'agents', file))] : [];
}

/** What the editor says of a chat's first turn: when that has ended, or when it first waits for the person. */
export interface Turn {
  type?: 'confirmation';
  toolId?: string;
  errorDetails?: { code?: string; message?: string };
  /** Only the Local harness gives the model's words. */
  metadata?: { toolCallRounds?: { response?: string }[] };
}

const inTurn = oneAtATime();

/**
 * A fresh chat, so that a run starts from its brief and from nothing else. Every chat is opened through the one chat
 * view, so the next waits until `send` has resolved. A chat goes on when another takes its place on screen.
 */
export function inFreshChat<Result>(
  kind: RunKind,
  query: string,
  send: (submit: (blockOnResponse: boolean) => Thenable<Turn | undefined>) => Promise<Result>,
): Promise<Result> {
  const mode = WORKER_AGENTS[kind];
  return inTurn(async () => {
    await vscode.commands.executeCommand('workbench.action.chat.newChat');
    await vscode.commands.executeCommand(OPEN, { query, mode, isPartialQuery: true });
    await sleep(AGENTS_LISTED_MS);
    return send((blockOnResponse) =>
      vscode.commands.executeCommand(OPEN, { query, mode, attachFiles: agentFiles(mode), blockOnResponse }),
    );
  });
}

const started = new vscode.EventEmitter<string>();
/** With the item's id, when the person starts a chat on it. */
export const onDidStartWorker = started.event;

export async function startWorker(id: string, kind: RunKind, apart = false): Promise<void> {
  const query = workerPrompt(id, kind, apart);
  if (!(await hasChat())) return offerOtherAgent(query);
  started.fire(id);
  await inFreshChat(kind, query, async (submit) => submit(false));
}

/** After an answer. The new chat's brief holds it. */
export async function offerToCarryOn(id: string, kind: RunKind, apart: boolean): Promise<void> {
  const carryOn = t('Carry On in Chat');
  if ((await vscode.window.showInformationMessage(t('Your answer is recorded.'), carryOn)) === carryOn)
    await startWorker(id, kind, apart);
}
