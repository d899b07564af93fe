import * as vscode from 'vscode';
import { STATUSES } from '../core/states';
import type { Boards } from './boards';

/** Ticks the walkthrough's steps as the first item gets further. */
export function followWalkthrough(boards: Boards): vscode.Disposable {
  const reached = new Set<string>();
  return boards.onDidChange(() => {
    const furthest = STATUSES.findLastIndex((status) => status !== 'dropped' && boards.shown?.lanes.of(status).length);
    for (const status of STATUSES.slice(0, furthest + 1)) {
      if (!reached.has(status)) void vscode.commands.executeCommand('setContext', `gateboard.reached.${status}`, true);
      reached.add(status);
    }
  });
}
