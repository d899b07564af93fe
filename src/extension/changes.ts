// The person's choices about a change that need a dialog, a terminal or a window.
import * as vscode from 'vscode';
import { listOf } from '../core/text';
import { type ChangeAction, moveChange } from '../operations/person/change';
import { tryIt } from '../operations/person/try-it';
import { builtOnIt } from '../operations/views/change';
import type { LiveBoard } from './live-board';
import { confirm, plain } from './messages';

export async function changeWithDialog(live: LiveBoard, id: string, action: ChangeAction): Promise<void> {
  const detail = 'Its next run starts afresh. No file of your checkout changes, and the ref "discarded" keeps a copy.';
  if (action === 'discard' && !(await confirm(`Discard the change of ${id}?`, detail, 'Discard'))) return;
  await moveChange(live.writable(), id, action);
}

export async function openTry(live: LiveBoard, id: string, inWindow: boolean): Promise<void> {
  const { folder, env } = await tryIt(live.writable(), id);
  if (inWindow)
    await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), { forceNewWindow: true });
  else vscode.window.createTerminal({ name: `Try ${id}`, cwd: folder, env }).show();
}

export function nameWhatWasBuiltOn(live: LiveBoard, dropped: readonly string[]): void {
  for (const id of dropped) {
    const others = builtOnIt(live.board(), id).filter((other) => live.catalog.card(other)?.status !== 'dropped');
    const message = `${id} is dropped. These were made beside its change, and may need it: ${listOf(others)}.`;
    if (others.length) void vscode.window.showWarningMessage(plain(message));
  }
}
