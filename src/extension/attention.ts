// Needs you, outside the board: a badge, one status bar item, and one quiet notification.
import * as vscode from 'vscode';
import { count } from '../core/text';
import type { Boards } from './boards';
import type { LiveBoard } from './live-board';

function waitingOn({ lanes, status }: LiveBoard): number {
  return lanes.of('needs-you').length + status.notices.length;
}

function asking(live: LiveBoard): string[] {
  return live.lanes
    .of('needs-you')
    .flatMap((card) => (card.needs.some((need) => need.kind === 'question') ? card.id : []));
}

export class Attention implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('gateboard.needsYou', vscode.StatusBarAlignment.Left);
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
    this.item.name = 'Gateboard';
    this.subscription = boards.onDidChange(() => this.update());
  }

  dispose(): void {
    vscode.Disposable.from(this.subscription, this.item, this.badged).dispose();
  }

  private update(): void {
    const { all } = this.boards;
    const waiting = all.reduce((sum, live) => sum + waitingOn(live), 0);
    const sentence = `${count(waiting, 'thing needs', 'things need')} you`;
    if (this.badged.badge?.value !== (waiting || undefined))
      this.badged.badge = waiting ? { value: waiting, tooltip: sentence } : undefined;

    const pausedUntil = all.find((live) => live.status.guardPausedUntil)?.status.guardPausedUntil;
    const time = pausedUntil && new Date(pausedUntil).toLocaleTimeString(vscode.env.language, { timeStyle: 'short' });
    const texts = [time && `$(unlock) Guard paused until ${time}`, waiting && `$(inbox) Needs you: ${waiting}`].filter(
      Boolean,
    );
    this.item.text = texts.join('  ');
    this.item.tooltip = time ? 'Gateboard: resume the guard' : `Gateboard: ${sentence}`;
    this.item.command = time ? 'gateboard.resumeGuard' : 'gateboard.board.focus';
    this.item.backgroundColor = time ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    if (texts.length) this.item.show();
    else this.item.hide();
    for (const live of all) if (!live.indexing) this.notify(live);
  }

  /** Once, when the first agent starts waiting, and not again until every question is answered. */
  private notify(live: LiveBoard): void {
    const isAsking = asking(live).length > 0;
    const started = isAsking && this.wasAsking.get(live) === false;
    this.wasAsking.set(live, isAsking);
    if (!started || this.boardIsVisible() || !vscode.workspace.getConfiguration('gateboard').get('notify')) return;
    void vscode.window.showInformationMessage('An agent is waiting for your answer.', 'Answer').then(async (choice) => {
      if (!choice) return;
      await this.boards.show(live);
      await vscode.commands.executeCommand('gateboard.answerHold');
    });
  }
}
