import * as vscode from 'vscode';
import type { Config } from '../../core/documents/config';
import { sentences } from '../../core/language';
import { explain, Refusal } from '../../core/refusal';
import { listOf, paragraphs, preview } from '../../core/text';
import {
  changeSetting,
  checksText,
  createBoard,
  initRepository,
  proposeConfig,
  proposedSetup,
  refuseSecondBoard,
} from '../../operations/setup';
import { trySetup, tryTests } from '../../operations/trials';
import { findPlace } from '../../store/place';
import type { Place } from '../../store/place';
import { openBoard } from '../../store/board';
import { findWorktree } from '../../store/worktrees';
import { workspaceFolders } from '../boards';
import { forPerson, plural, t } from '../language';
import { UNTRUSTED } from '../live-board';
import { confirm, explainToPerson, plain, withCancellableProgress } from '../messages';
import type { CommandContext } from './context';

export const NO_FOLDER = new Refusal({ kind: 'noFolder' });

async function pickFolder(): Promise<string | undefined> {
  const folders = workspaceFolders();
  if (!folders.length) throw NO_FOLDER;
  return folders.length === 1
    ? folders[0]
    : (await vscode.window.showWorkspaceFolderPick({ placeHolder: t('The project to set up') }))?.uri.fsPath;
}

async function showTrial(place: Place, config: Config): Promise<void> {
  const { outcome, failing, output } = await withCancellableProgress(t('Trying the test command'), (signal) =>
    forPerson(() => tryTests(place, config, signal)),
  );
  if (failing.length) {
    const detail = paragraphs(
      forPerson(() => listOf(failing)),
      t('Known failures neither make red nor spoil green. Unlisted, they keep every item from being reported.'),
    );
    const question = plural(failing.length, 'List {0} known failure?', 'List {0} known failures?');
    const listed = await confirm(sentences(outcome, question), detail, t('List Them'));
    if (listed) await changeSetting(place, 'knownFailures', failing);
    return;
  }
  void vscode.window
    .showInformationMessage(
      plain(
        sentences(
          t('The board is set up.'),
          outcome,
          forPerson(() => checksText(config)),
        ),
      ),
      t('Show Output'),
    )
    .then(async (choice) => {
      if (choice) await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: output }));
    });
}

/** It asks only where the project has dependencies to install, and asks again until a tree works or the person gives up. */
async function proposeSetup(place: Place): Promise<void> {
  const proposed = await proposedSetup(place);
  let prompt = t(
    'The command that installs the dependencies in a fresh tree, for work in the background. Escape skips this.',
  );
  for (let value = proposed; value;) {
    const typed = (
      await vscode.window.showInputBox({ title: t('Set Up Board'), prompt, value, ignoreFocusOut: true })
    )?.trim();
    if (!typed) return;
    value = typed;
    try {
      const board = openBoard(place);
      const trying = { ...board, config: { ...board.config, setup: typed } };
      const trial = await withCancellableProgress(t('Preparing a tree'), (signal) =>
        forPerson(() => trySetup(trying, signal)),
      );
      // The proposal is not written down, so that it goes on following the lock file.
      if (typed !== proposed) await changeSetting(place, 'setup', typed);
      return void vscode.window.showInformationMessage(
        plain(sentences(t('A tree is ready.'), trial && t('There: {0}', trial.outcome))),
      );
    } catch (error) {
      if (explain(error).code === 'cancelled') return;
      prompt = plain(sentences(t('Give another command.'), preview(explainToPerson(error).message, 300)));
    }
  }
}

export async function setUpBoard({ boards }: CommandContext): Promise<void> {
  if (!vscode.workspace.isTrusted) throw UNTRUSTED;
  const folder = await pickFolder();
  if (!folder) return;
  if (!findWorktree(folder)) {
    if (!(await confirm(t('This folder is not a git repository.'), t('A board lives in one.'), t('Run git init'))))
      return;
    await initRepository(folder);
    if (findPlace(folder)) return boards.discover();
  }
  refuseSecondBoard(folder);
  const proposed = proposeConfig(folder);
  const asked = t(
    'The test command. The board runs it to see red and green. Leave it empty if there are no tests yet.',
  );
  const test = await vscode.window.showInputBox({
    title: t('Set Up Board'),
    prompt: plain(
      sentences(
        asked,
        forPerson(() => checksText(proposed)),
      ),
    ),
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
