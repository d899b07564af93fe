import * as vscode from 'vscode';
import type { Config } from '../../core/documents/config';
import { explain, Refusal } from '../../core/refusal';
import { count, listOf, preview } from '../../core/text';
import {
  changeSetting,
  checksText,
  createBoard,
  initRepository,
  proposeConfig,
  proposedSetup,
  refuseSecondBoard,
  trySetup,
  tryTests,
} from '../../operations/setup';
import { findPlace } from '../../store/place';
import type { Place } from '../../store/place';
import { openBoard } from '../../store/board';
import { findWorktree } from '../../store/worktrees';
import { workspaceFolders } from '../boards';
import { UNTRUSTED } from '../live-board';
import { confirm, plain, withCancellableProgress } from '../messages';
import type { CommandContext } from './context';

const TITLE = 'Set Up Board';

export const NO_FOLDER = new Refusal({ kind: 'noFolder' });

async function pickFolder(): Promise<string | undefined> {
  const folders = workspaceFolders();
  if (!folders.length) throw NO_FOLDER;
  return folders.length === 1
    ? folders[0]
    : (await vscode.window.showWorkspaceFolderPick({ placeHolder: 'The project to set up' }))?.uri.fsPath;
}

async function showTrial(place: Place, config: Config): Promise<void> {
  const { outcome, failing, output } = await withCancellableProgress('Trying the test command', (signal) =>
    tryTests(place, config, signal),
  );
  if (failing.length) {
    const detail = `${listOf(failing)}\n\nKnown failures neither make red nor spoil green. Unlisted, they keep every item from being reported.`;
    const listed = await confirm(`${outcome} List ${count(failing.length, 'known failure')}?`, detail, 'List Them');
    if (listed) await changeSetting(place, 'knownFailures', failing);
    return;
  }
  void vscode.window
    .showInformationMessage(plain(`The board is set up. ${outcome} ${checksText(config)}`.trim()), 'Show Output')
    .then(async (choice) => {
      if (choice) await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: output }));
    });
}

/** It asks only where the project has dependencies to install, and asks again until a tree works or the person gives up. */
async function proposeSetup(place: Place): Promise<void> {
  const proposed = await proposedSetup(place);
  let prompt =
    'The command that installs the dependencies in a fresh tree, for work in the background. Escape skips this.';
  for (let value = proposed; value;) {
    const typed = (await vscode.window.showInputBox({ title: TITLE, prompt, value, ignoreFocusOut: true }))?.trim();
    if (!typed) return;
    value = typed;
    try {
      const board = openBoard(place);
      const trying = { ...board, config: { ...board.config, setup: typed } };
      const trial = await withCancellableProgress('Preparing a tree', (signal) => trySetup(trying, signal));
      // The proposal is not written down, so that it goes on following the lock file.
      if (typed !== proposed) await changeSetting(place, 'setup', typed);
      return void vscode.window.showInformationMessage(
        plain(`A tree is ready. ${trial ? `There: ${trial.outcome}` : ''}`),
      );
    } catch (error) {
      const { code, message } = explain(error);
      if (code === 'cancelled') return;
      prompt = plain(`Give another command. ${preview(message, 300)}`);
    }
  }
}

export async function setUpBoard({ boards }: CommandContext): Promise<void> {
  if (!vscode.workspace.isTrusted) throw UNTRUSTED;
  const folder = await pickFolder();
  if (!folder) return;
  if (!findWorktree(folder)) {
    if (!(await confirm('This folder is not a git repository.', 'A board lives in one.', 'Run git init'))) return;
    await initRepository(folder);
    if (findPlace(folder)) return boards.discover();
  }
  refuseSecondBoard(folder);
  const proposed = proposeConfig(folder);
  const asked = 'The test command. The board runs it to see red and green. Leave it empty if there are no tests yet.';
  const test = await vscode.window.showInputBox({
    title: TITLE,
    prompt: plain(`${asked} ${checksText(proposed)}`.trim()),
    value: proposed.test,
    ignoreFocusOut: true,
  });
  if (test === undefined) return;
  const config = proposeConfig(folder, test.trim());
  const place = await createBoard(folder, config);
  await boards.discover();
  const live = boards.around(place.workDir);
  if (live) await boards.show(live);
  await vscode.commands.executeCommand('gateboard.board.focus');
  if (config.test) await showTrial(place, config);
  await proposeSetup(place);
}
