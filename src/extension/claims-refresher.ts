// Keeps a board's shared claims current while its window is open. What it learns reaches the page through the watcher.
import * as vscode from 'vscode';
import { keepShared } from '../operations/sharing';
import type { Board } from '../store/board';
import { logError } from '../store/error-log';

const LOOK_MS = 30_000;
const FRESH_MS = { onFocus: 10_000, focused: 60_000, unfocused: 10 * 60_000 };

export class ClaimsRefresher implements vscode.Disposable {
  private readonly focus = vscode.window.onDidChangeWindowState(({ focused }) => {
    // The event also comes when the person starts or stops typing.
    if (focused && !this.wasFocused) void this.look(true);
    this.wasFocused = focused;
  });
  private wasFocused = vscode.window.state.focused;
  private timer: NodeJS.Timeout | undefined;
  private running = false;
  private disposed = false;

  constructor(private readonly board: () => Board) {}

  /** It uses the network only where there is news, or the last reading is old. */
  async look(onFocus = false): Promise<void> {
    if (this.running || this.disposed || !vscode.workspace.isTrusted) return;
    const board = this.board();
    if (!board.config.share) return;
    clearTimeout(this.timer);
    this.running = true;
    const freshMs = FRESH_MS[onFocus ? 'onFocus' : vscode.window.state.focused ? 'focused' : 'unfocused'];
    await keepShared(board, freshMs, onFocus).catch((error: unknown) => logError(board, 'sharing claims', error));
    this.running = false;
    this.timer = setTimeout(() => void this.look(), LOOK_MS);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    this.focus.dispose();
  }
}
