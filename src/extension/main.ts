import type * as vscode from 'vscode';
import { Attention } from './attention';
import { Boards } from './boards';
import { registerCommands } from './commands';
import { registerConfigHelp } from './config-help';
import { registerArchive } from './diffs';
import { prepareHookLauncher } from './hook-launcher';
import { registerIdLinks } from './id-links';
import { Identity } from './identity';
import { TerminalPath } from './terminal-path';
import { watchSaves } from './saves';
import { registerTools } from './tools';
import { Pages } from './view/pages';
import { followWalkthrough } from './walkthrough';

/** It exports nothing: another extension must have no way to decide. */
export async function activate(context: vscode.ExtensionContext): Promise<void> {
  await prepareHookLauncher(context.extensionPath);
  const boards = new Boards(context, new Identity(context));
  const pages = new Pages(context.extensionUri, boards);
  const terminalPath = new TerminalPath(context, boards);
  context.subscriptions.push(
    terminalPath,
    boards,
    pages,
    new Attention(boards, () => pages.visible),
    ...registerTools(boards),
    ...registerCommands({ boards, pages, terminalPath }),
    watchSaves(() => boards.all.map(({ place }) => place)),
    registerArchive(boards),
    registerIdLinks(boards),
    registerConfigHelp(),
    followWalkthrough(boards),
  );
  await boards.discover();
}
