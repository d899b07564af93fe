// The person's choices about a change that need a dialog, a terminal or a window.
import * as vscode from 'vscode';
import { listOf } from '../core/text';
import { type ChangeAction, moveChange } from '../operations/person/change';
import { tryIt } from '../operations/person/try-it';
import { builtOnIt } from '../operations/views/change';
import { forPerson, t } from './language';
import type { LiveBoard } from './live-board';
import { confirm, plain } from './messages';

export async function changeWithDialog(live: LiveBoard, id: string, action: ChangeAction): Promise<void> {
  const detail = t(
    'Its next run starts afresh. No file of your checkout changes, and the ref "discarded" keeps a copy.',
  );
  if (action === 'discard' && !(await confirm(t('Discard the change of {0}?', id), detail, t('Discard')))) return;
  await moveChange(live.writable(), id, action);
}

export async function openTry(live: LiveBoard, id: string, inWindow: boolean): Promise<void> {
  const { folder, env } = await tryIt(live.writable(), id);
  if (inWindow)
    await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), { forceNewWindow: true });
  else vscode.window.createTerminal({ name: t('Try {0}', id), cwd: folder, env }).show();
}

export function nameWhatWasBuiltOn(live: LiveBoard, dropped: readonly string[]): void {
  for (const id of dropped) {
    const others = builtOnIt(live.board(), id).filter((other) => live.catalog.card(other)?.status !== 'dropped');
    const names = forPerson(() => listOf(others));
    const message = t('{0} is dropped. These were made beside its change, and may need it: {1}.', id, names);
    if (others.length) void vscode.window.showWarningMessage(plain(message));
  }
}
