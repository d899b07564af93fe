// Keeps the hook that guards this editor's Copilot in place, and the person's choices about it.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../core/refusal';
import type { GuardState } from '../core/views/board';
import { HOSTS } from '../hosts';
import { EDITOR_VARIABLE, editorHook } from '../hosts/copilot-in-vscode';
import { recordWindowBoards } from '../hosts/window-boards';
import { installEditorHook, removeEditorHook } from '../operations/connect/editor-hook';
import { chatHooksOff, connectedHosts, guardStateOf } from '../operations/connect/guard-state';
import { readRecord, writeRecord } from '../store/files';
import type { Place } from '../store/place';
import { realPath } from '../store/real-path';
import { type Boards, workspaceFolders } from './boards';
import { hasChat } from './chat';
import { t } from './language';
import { plain, showRefusal } from './messages';
import type { TerminalPath } from './terminal-path';

interface Choices {
  /** The person has been told of the file in their home folder. */
  told?: boolean;
  removed?: boolean;
  /** The boards, by root, on which a claim may go on unguarded. */
  unguarded?: string[];
}

const LOOK_MS = 1000;

export class CopilotGuard implements vscode.Disposable {
  /** Whether this editor has Copilot's chat. */
  available = false;

  private installed = false;
  private followed = '';
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly boards: Boards,
    private readonly terminalPath: TerminalPath,
  ) {
    process.env[EDITOR_VARIABLE] = '1';
    const refresh = (): void => this.refreshBoards();
    // The file and its folders may come and go, which a watcher would not survive.
    fs.watchFile(editorHook.file(), { interval: LOOK_MS, persistent: false }, refresh);
    this.subscriptions = vscode.Disposable.from(
      boards.onDidChange(() => this.follow()),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('chat') && this.lookForChat()),
      { dispose: () => fs.unwatchFile(editorHook.file(), refresh) },
    );
  }

  async lookForChat(): Promise<void> {
    this.available = await hasChat();
    this.refreshBoards();
  }

  /** Copilot first, where there is one. */
  agents(place: Place): GuardState[] {
    return [...(this.available ? [this.state(place)] : []), ...connectedHosts(place)];
  }

  state(place: Place): GuardState {
    const hooksOff = vscode.workspace.getConfiguration('chat').get('useHooks') === false;
    return guardStateOf(place, HOSTS.vscode, hooksOff ? chatHooksOff() : undefined);
  }

  allowsUnguarded({ root }: Place): boolean {
    return this.choices().unguarded?.includes(root) === true;
  }

  allowUnguarded({ root }: Place, allowed: boolean): void {
    const others = this.choices().unguarded?.filter((other) => other !== root) ?? [];
    this.choose({ unguarded: allowed ? [...others, root] : others });
    this.refreshBoards();
  }

  /** The answer to a claim that no hook saw. */
  refusal(place: Place): Refusal | undefined {
    if (this.allowsUnguarded(place)) return undefined;
    const state = this.state(place);
    // English: it answers an agent.
    const { why, cure } =
      state.state === 'off' ? state : { why: 'No hook saw its claim.', cure: HOSTS.vscode.whenUnseen() };
    return new Refusal({ kind: 'notGuarded', why, cure });
  }

  setConnected(connected: boolean): void {
    this.choose({ removed: !connected, told: true });
    if (connected) this.install();
    else removeEditorHook();
    this.refreshBoards();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** In the extension's storage, which the guard keeps agents out of, and not in settings, which a project can bring. */
  private get choicesFile(): string {
    return path.join(this.context.globalStorageUri.fsPath, 'copilot-guard.json');
  }

  private choices(): Choices {
    return readRecord(this.choicesFile) ?? {};
  }

  private choose(change: Choices): void {
    writeRecord(this.choicesFile, { ...this.choices(), ...change });
  }

  private refreshBoards(): void {
    for (const live of this.boards.all) void live.refresh();
  }

  private boardsByFolder(): [folders: string[], boards: string[]] {
    return [workspaceFolders().map((folder) => realPath(folder)), this.boards.all.map(({ place }) => place.workDir)];
  }

  private install(): void {
    this.installed = true;
    installEditorHook(this.terminalPath.install());
    recordWindowBoards(...this.boardsByFolder());
  }

  /** A window installs the hook once. If it goes after that, the board says so and leaves it to the person. */
  private follow(): void {
    const [folders, boards] = this.boardsByFolder();
    const now = JSON.stringify([folders, boards]);
    if (!this.available || now === this.followed) return;
    this.followed = now;
    try {
      const { removed, told } = this.choices();
      if (removed) return;
      if (this.installed || boards.length === 0) return recordWindowBoards(folders, boards);
      this.install();
      if (!told) this.tell();
    } catch (error) {
      showRefusal(error);
    }
  }

  private tell(): void {
    this.choose({ told: true });
    const message = t(
      'To guard Copilot, Gateboard added the hook {0}. It acts only in projects with a board. Uninstalling takes it out, and so does "Gateboard: Connect Agent".',
      editorHook.file(),
    );
    void vscode.window.showInformationMessage(plain(message));
  }
}
