import * as vscode from 'vscode';
import { listOf, paragraphs } from '../../core/text';
import { BOARD_COMMIT_MESSAGE, boardToCommit, commitBoard } from '../../operations/person/commit-board';
import { forPerson, plural, t } from '../language';
import { confirm, withStatusBarProgress } from '../messages';
import type { CommandContext } from './context';

/** A project whose hook wants messages of its own form needs one only once. */
const LAST_MESSAGE = 'boardCommitMessage';

export async function commitBoardFolder({ boards, remembered }: CommandContext): Promise<void> {
  const live = boards.require();
  const { branch, items, files, leftOut } = await boardToCommit(live.writable());
  let message: string | undefined = remembered.get(LAST_MESSAGE, BOARD_COMMIT_MESSAGE);
  const named = forPerson(() => ({ items: listOf(items, 5), files: listOf(files, 10), leftOut: listOf(leftOut, 5) }));
  const detail = paragraphs(
    items.length > 0 && plural(items.length, '{0} item: {1}', '{0} items: {1}', named.items),
    files.length > 0 && t('Other files of the board: {0}', named.files),
    leftOut.length > 0 && t('Left for Put on a branch, since a pull request is open: {0}', named.leftOut),
    t('Message: {0}', message),
    t('Only .gateboard is committed. Whatever else you have staged or changed stays as it is.'),
  );
  const [commit, edit] = [t('Commit'), t('Edit Message…')];
  const question = branch ? t('Commit the board on {0}?', branch) : t('Commit the board, on no branch?');
  const choice = await confirm(question, detail, commit, edit);
  if (choice === edit)
    message = await vscode.window.showInputBox({
      title: t('Commit Board'),
      prompt: t('Commit message'),
      value: message,
    });
  if (!choice || message === undefined) return;
  await remembered.update(LAST_MESSAGE, message.trim() || undefined);
  await withStatusBarProgress(t('Committing the board'), () => commitBoard(live.writable(), message));
  live.branches.withdrawOffer();
  await live.refresh();
  vscode.window.setStatusBarMessage(t('The board is committed.'), 5000);
}
