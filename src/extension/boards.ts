import path from 'node:path';
import * as vscode from 'vscode';
import { CONFIG_FILE } from '../core/documents/config';
import { Refusal } from '../core/refusal';
import { logError } from '../store/error-log';
import { BOARD_FOLDER, findPlace } from '../store/place';
import type { Place } from '../store/place';
import { isInside, realPath } from '../store/real-path';
import type { Identity } from './identity';
import { LiveBoard } from './live-board';

const CHOSEN = 'chosenBoard';

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri }) => uri.fsPath);
}

/** A board outside git is left for Set Up Board, which offers `git init`. */
function placesAt(folders: readonly string[]): Place[] {
  return folders.flatMap((folder) => {
    try {
      return findPlace(folder) ?? [];
    } catch (error) {
      logError(undefined, `looking for a board in ${folder}`, error);
      return [];
    }
  });
}

/** The boards of this window, and the one that is shown. */
export class Boards implements vscode.Disposable {
  all: LiveBoard[] = [];

  private readonly changed = new vscode.EventEmitter<void>();
  /** The shown board, or anything on any board, has changed. */
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private discovering = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly identity: Identity,
  ) {
    const again = (): void => void this.discover();
    const folders = vscode.workspace.createFileSystemWatcher(
      `**/{${BOARD_FOLDER},${BOARD_FOLDER}/${CONFIG_FILE}}`,
      false,
      true,
    );
    this.subscriptions = vscode.Disposable.from(
      folders,
      folders.onDidCreate(again),
      folders.onDidDelete(again),
      vscode.workspace.onDidChangeWorkspaceFolders(again),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.all.forEach((live) => void live.refresh())),
    );
  }

  get places(): Place[] {
    return this.all.map(({ place }) => place);
  }

  get shown(): LiveBoard | undefined {
    return this.all.find((live) => live.place.workDir === this.context.workspaceState.get(CHOSEN)) ?? this.all[0];
  }

  require(): LiveBoard {
    if (this.shown) return this.shown;
    throw new Refusal({ kind: 'workspaceWithoutBoard' });
  }

  at(root: string): LiveBoard | undefined {
    return this.all.find(({ place }) => place.root === root);
  }

  /** The board whose project holds this file. */
  around(file: string): LiveBoard | undefined {
    const holding = this.all.filter(({ place }) => isInside(place.workDir, realPath(file)));
    return holding.sort((a, b) => b.place.workDir.length - a.place.workDir.length)[0];
  }

  async show(live: LiveBoard): Promise<void> {
    await this.context.workspaceState.update(CHOSEN, live.place.workDir);
    this.changed.fire();
  }

  /** Resolves once the boards at or above the folders are open. Those in subfolders take a search, and follow. */
  discover(): Promise<void> {
    const near = this.discovering.then(() =>
      this.open(placesAt([...workspaceFolders(), ...this.all.map(({ place }) => place.workDir)])),
    );
    this.discovering = near
      .then(async () => {
        const configs = await vscode.workspace.findFiles(`**/${BOARD_FOLDER}/${CONFIG_FILE}`, '**/node_modules/**', 20);
        await this.open(
          placesAt([...workspaceFolders(), ...configs.map((uri) => path.dirname(path.dirname(uri.fsPath)))]),
        );
      })
      .catch((error: unknown) => logError(undefined, 'looking for boards', error));
    return near;
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const live of this.all) live.dispose();
  }

  private async open(places: readonly Place[]): Promise<void> {
    const opened: LiveBoard[] = [];
    for (const place of places) {
      if (opened.some((live) => live.place.root === place.root)) continue;
      let live = this.all.find((known) => known.place.workDir === place.workDir && known.place.root === place.root);
      if (!live) {
        await this.identity.open(place);
        live = new LiveBoard(place, this.identity);
        live.onDidChange(() => this.changed.fire());
      }
      opened.push(live);
    }
    for (const live of this.all) if (!opened.includes(live)) live.dispose();
    this.all = opened;
    await vscode.commands.executeCommand('setContext', 'gateboard.hasBoard', opened.length > 0);
    await vscode.commands.executeCommand('setContext', 'gateboard.hasSeveralBoards', opened.length > 1);
    this.changed.fire();
  }
}
