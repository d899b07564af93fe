// Notes what the person does in the editor, so that it is never taken for the work of a run or of a command.
import path from 'node:path';
import * as vscode from 'vscode';
import { baselines } from '../store/baselines';
import { logError } from '../store/error-log';
import { journal, keepCopy } from '../store/journal';
import { implementerIn } from '../store/leases';
import type { Place } from '../store/place';
import { isInside, realPath } from '../store/real-path';
import type { Boards } from './boards';

export function watchSaves(boards: Boards): vscode.Disposable {
  /** The boards that hold the file and have a run or a command to watch, each with the file's path there. */
  function watching(uri: vscode.Uri): [Place, string][] {
    if (uri.scheme !== 'file') return [];
    const file = realPath(uri.fsPath);
    return boards.places.flatMap((place): [Place, string][] => {
      const root = [place.workDir, place.root].find((folder) => isInside(folder, file));
      const inside = root && path.relative(root, file);
      const isWatched = inside && (implementerIn(place, place.worktree) ?? baselines.all(place).length > 0);
      return isWatched ? [[place, inside.replaceAll(path.sep, '/')]] : [];
    });
  }

  function saved({ uri }: { uri: vscode.Uri }): void {
    try {
      for (const [place, file] of watching(uri))
        journal(place, { kind: 'save', worktree: place.worktree, copy: keepCopy(place, uri.fsPath), path: file });
    } catch (error) {
      logError(undefined, 'noting a save', error);
    }
  }

  function handled(uris: readonly vscode.Uri[]): void {
    for (const [place, file] of uris.flatMap(watching)) journal(place, { kind: 'handled', path: file });
  }

  const { workspace } = vscode;
  return vscode.Disposable.from(
    workspace.onDidSaveTextDocument(saved),
    workspace.onDidSaveNotebookDocument(saved),
    workspace.onDidCreateFiles(({ files }) => handled(files)),
    workspace.onDidDeleteFiles(({ files }) => handled(files)),
    workspace.onDidRenameFiles(({ files }) => handled(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
  );
}
