import path from 'node:path';
import * as vscode from 'vscode';
import { CONFIG_FILE } from '../../core/documents/config';
import { hasChat } from '../chat';
import { t } from '../language';
import { plain, showRefusal } from '../messages';
import { openFile } from '../view/links';
import { answerHoldInPalette } from './answer-hold';
import { newBug, newBugHere, newRequirement, registerBugAction } from './capture';
import { commitBoardFolder } from './commit-board';
import { allowUnguarded, connectAgent } from './connect';
import type { CommandContext } from './context';
import { runDoctor } from './doctor';
import { importFromTool } from './import';
import { retireKeyInPalette } from './retire-key';
import { runQueue } from './run-queue';
import { setUpBoard } from './set-up';
import { shareClaims } from './share';
import { pauseGuard, planWithAgent, resumeGuard, startDevelopment, startQuickChange } from './start-work';

async function switchBoard({ boards }: CommandContext): Promise<void> {
  const picks = boards.all.map((live) => ({ label: plain(live.name), description: plain(live.place.root), live }));
  const picked = await vscode.window.showQuickPick(picks, { title: t('Switch Board') });
  if (picked) await boards.show(picked.live);
}

const COMMANDS: Record<string, (context: CommandContext) => unknown> = {
  setUp: setUpBoard,
  newRequirement,
  newBug,
  newBugHere,
  quickChange: startQuickChange,
  answerHold: answerHoldInPalette,
  next: ({ boards, pages }) => boards.require() && pages.reveal({ type: 'revealNext' }),
  confirmTogether: ({ boards, pages }) =>
    boards.require() && pages.reveal({ type: 'revealScreen', screen: { kind: 'confirm-together' } }),
  planWithAgent,
  startDevelopment,
  startInBackground: (context) => startDevelopment(context, true),
  runQueue,
  connect: connectAgent,
  allowUnguarded,
  shareClaims,
  doctor: runDoctor,
  showLog: ({ output }) => output.channel.show(),
  pauseGuard,
  resumeGuard,
  retireKey: retireKeyInPalette,
  switchBoard,
  import: importFromTool,
  commitBoard: commitBoardFolder,
  openBoard: ({ boards, pages }) => boards.require() && pages.openTab(),
  showFlow: ({ pages }) => pages.reveal({ type: 'revealScreen', screen: { kind: 'flow' } }),
  openConfig: ({ boards }) => openFile(path.join(boards.require().place.boardDir, CONFIG_FILE)),
};

/** An agent can call any command with any arguments, so none takes arguments, and none decides without a dialog. */
export function registerCommands(context: CommandContext): vscode.Disposable[] {
  // The first sheet already has to know whether its main button can start a chat.
  void hasChat();
  const commands = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`gateboard.${name}`, () => {
      void (async () => command(context))().catch(showRefusal);
    }),
  );
  return [...commands, registerBugAction(context.boards)];
}
