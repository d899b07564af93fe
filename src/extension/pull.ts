// What the person needs to make or update a pull request. Gateboard pushes no branch.
import * as vscode from 'vscode';
import { inEnglish } from '../core/language';
import { pullRequestOf } from '../operations/views/pull-request';
import { t } from './language';
import type { LiveBoard } from './live-board';
import { plain } from './messages';

export async function copyForPull(live: LiveBoard, id: string, what: 'command' | 'description'): Promise<void> {
  const pull = await pullRequestOf(live.writable(), id);
  await vscode.env.clipboard.writeText(what === 'command' ? (pull.push ?? '') : await inEnglish(pull.description));
}

/** After a decision the panel may go on to the next card, and a commit that is not pushed reaches nobody. */
export async function remindToPush(live: LiveBoard, id: string): Promise<void> {
  const { push } = await pullRequestOf(live.writable(), id);
  if (!push) return;
  const copy = t('Copy Command');
  const message = t('Your decision on {0} reaches the pull request when you run: {1}', id, push);
  void vscode.window
    .showInformationMessage(plain(message), copy)
    .then((choice) => (choice === copy ? vscode.env.clipboard.writeText(push) : undefined));
}
