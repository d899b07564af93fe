import type * as vscode from 'vscode';
import { Attention } from './attention';
import { Boards } from './boards';
import { registerCommands } from './commands';
import { registerConfigHelp } from './config-help';
import { CopilotGuard } from './copilot-guard';
import { watchDeniedTasks } from './hook-verdicts';
import { registerIdLinks } from './id-links';
import { Identity } from './identity';
import { Output } from './output';
import { WindowQueue } from './queue/window-queue';
import { closeWorkerOutput } from './queue/worker-output';
import { registerReview } from './review/commands';
import { TerminalPath } from './terminal-path';
import { watchSaves } from './saves';
import { registerTools } from './tools';
import { Pages } from './view/pages';
import { followWalkthrough } from './walkthrough';

const windowQueue = new WindowQueue();

/** It exports nothing: another extension must have no way to decide. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = new Output();
  const boards = new Boards(context, new Identity(context));
  const terminalPath = new TerminalPath(context, boards);
  const guard = new CopilotGuard(context, boards, terminalPath);
  const pages = new Pages(context.extensionUri, boards, guard);
  context.subscriptions.push(
    output,
    { dispose: closeWorkerOutput },
    boards.onDidChange(() => output.follow(boards.places)),
    terminalPath,
    guard,
    boards,
    pages,
    new Attention(boards, () => pages.visible),
    ...registerTools(context.extension, boards, guard, windowQueue.chats),
    ...registerCommands({
      boards,
      pages,
      terminalPath,
      guard,
      output,
      windowQueue,
      remembered: context.workspaceState,
    }),
    watchSaves(boards),
    watchDeniedTasks(boards),
    registerReview(boards, pages),
    registerIdLinks(boards),
    registerConfigHelp(),
    followWalkthrough(boards),
  );
  await guard.lookForChat();
  await boards.discover();
}

export function deactivate(): Promise<void> {
  return windowQueue.close();
}
