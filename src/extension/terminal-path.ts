// The `gateboard` command, for the integrated terminal and for connected agents. It runs from a copy in the extension's
// storage, because the extension's own folder is replaced at every update.
import fs from 'node:fs';
import path from 'node:path';
import type * as vscode from 'vscode';
import { renewLaunchers } from '../operations/connect/connect';
import { writeLauncher } from '../operations/connect/launcher';
import { namesIn, writeWhole } from '../store/files';
import type { Boards } from './boards';
import { t } from './language';
import type { LiveBoard } from './live-board';
import { showRefusal } from './messages';

/** File by file and each one whole, since an agent may be running them. */
function copyChanged(from: string, to: string, wanted: RegExp): void {
  for (const name of namesIn(from).filter((each) => wanted.test(each))) {
    const [content, copy] = [fs.readFileSync(path.join(from, name)), path.join(to, name)];
    if (!fs.existsSync(copy) || !content.equals(fs.readFileSync(copy))) writeWhole(copy, content);
  }
}

export class TerminalPath implements vscode.Disposable {
  private known: LiveBoard[] = [];
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly boards: Boards,
  ) {
    // What the editor remembered would outlive the board.
    context.environmentVariableCollection.persistent = false;
    context.environmentVariableCollection.description = t('Adds the `gateboard` command.');
    this.subscription = boards.onDidChange(() => {
      try {
        this.followBoards();
      } catch (error) {
        showRefusal(error);
      }
    });
  }

  /** Brings the copy up to date, and gives the folder of its programs. */
  install(): string {
    const { extensionPath, globalStorageUri } = this.context;
    const programs = path.join(globalStorageUri.fsPath, 'dist');
    const agents = path.join('media', 'agents');
    copyChanged(path.join(extensionPath, 'dist'), programs, /^(?!extension\.|uninstall\.).*\.(cjs|wasm)$/);
    copyChanged(path.join(extensionPath, agents), path.join(globalStorageUri.fsPath, agents), /\.md$/);
    return programs;
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private followBoards(): void {
    const { all } = this.boards;
    const { environmentVariableCollection: variables, globalStorageUri } = this.context;
    const opened = all.filter((live) => !this.known.includes(live));
    if (this.known.length && !all.length) variables.clear();
    this.known = all;
    if (!opened.length) return;

    const programs = this.install();
    const bin = path.join(globalStorageUri.fsPath, 'bin');
    writeLauncher(bin, programs);
    // A login shell's profile may set PATH anew, so it is added again after that.
    variables.append('PATH', path.delimiter + bin, { applyAtProcessCreation: true, applyAtShellIntegration: true });
    for (const { place } of opened) renewLaunchers(place, programs);
  }
}
