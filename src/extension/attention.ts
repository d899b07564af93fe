// Needs you, outside the board: a badge, the status bar, and one quiet notification.
import * as vscode from 'vscode';
import type { Boards } from './boards';
import { plural, t } from './language';
import type { LiveBoard } from './live-board';
import { hasNeed } from '../core/card';

export class Attention implements vscode.Disposable {
  private readonly needsYou = vscode.window.createStatusBarItem('gateboard.needsYou', vscode.StatusBarAlignment.Left);
  private readonly pause = vscode.window.createStatusBarItem('gateboard.guardPaused', vscode.StatusBarAlignment.Left);
  /** A webview view has no badge until it is first opened, so the badge goes on its sibling, the welcome view. */
  private readonly badged = vscode.window.createTreeView<never>('gateboard.welcome', {
    treeDataProvider: { getChildren: () => [], getTreeItem: (element) => element },
  });
  private readonly wasAsking = new WeakMap<LiveBoard, boolean>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly boards: Boards,
    private readonly boardIsVisible: () => boolean,
  ) {
    this.needsYou.name = t('Gateboard: Needs you');
    this.needsYou.command = 'gateboard.board.focus';
    this.pause.name = t('Gateboard: Paused guard');
    this.pause.tooltip = t('Gateboard: resume the guard');
    this.pause.command = 'gateboard.resumeGuard';
    this.pause.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
    this.subscription = boards.onDidChange(() => this.update());
  }

  dispose(): void {
    vscode.Disposable.from(this.subscription, this.needsYou, this.pause, this.badged).dispose();
  }

  private update(): void {
    const { all } = this.boards;
    this.showWaiting(all.reduce((sum, live) => sum + live.waiting, 0));
    this.showPause(all.find((live) => live.status.guardPausedUntil)?.status.guardPausedUntil);
    for (const live of all) if (!live.indexing) this.notify(live);
  }

  private showWaiting(waiting: number): void {
    const sentence = plural(waiting, '{0} thing needs you', '{0} things need you');
    if (this.badged.badge?.value !== (waiting || undefined))
      this.badged.badge = waiting ? { value: waiting, tooltip: sentence } : undefined;
    if (!waiting) return this.needsYou.hide();
    this.needsYou.text = `$(inbox) ${t('Needs you: {0}', waiting)}`;
    this.needsYou.tooltip = t('Gateboard: {0}', sentence);
    this.needsYou.show();
  }

  private showPause(until: string | undefined): void {
    if (!until) return this.pause.hide();
    const time = new Date(until).toLocaleTimeString(vscode.env.language, { timeStyle: 'short' });
    this.pause.text = `$(unlock) ${t('Guard paused until {0}: resume now', time)}`;
    this.pause.show();
  }

  /** Once, when the first agent starts waiting, and not again until every question is answered. */
  private notify(live: LiveBoard): void {
    const isAsking = live.lanes.of('needs-you').some((card) => hasNeed(card, 'question'));
    const started = isAsking && this.wasAsking.get(live) === false;
    this.wasAsking.set(live, isAsking);
    if (!started || this.boardIsVisible() || !vscode.workspace.getConfiguration('gateboard').get('notify')) return;
    void vscode.window
      .showInformationMessage(t('An agent is waiting for your answer.'), t('Answer'))
      .then(async (choice) => {
        if (!choice) return;
        await this.boards.show(live);
        await vscode.commands.executeCommand('gateboard.answerHold');
      });
  }
}
