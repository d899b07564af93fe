// Tells the guard what the person does in the editor, so that a command which runs meanwhile is not blamed for it.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { allBaselines } from '../hook/baselines';
import { isInside, realPath } from '../store/real-path';
import { logError } from '../store/error-log';
import { contentMark, journal } from '../store/journal';
import type { Place } from '../store/place';
import { writeContent } from '../workspace/archive';

export function watchSaves(places: () => Place[]): vscode.Disposable {
  /** The boards that hold the file and are watching a command, each with the file's path there. */
  function watching(uri: vscode.Uri): [Place, string][] {
    if (uri.scheme !== 'file') return [];
    const file = realPath(uri.fsPath);
    return places().flatMap((place): [Place, string][] => {
      const root = [place.tree, place.root].find((folder) => isInside(folder, file));
      const inside = root && path.relative(root, file);
      return inside && allBaselines(place).length > 0 ? [[place, inside.replaceAll(path.sep, '/')]] : [];
    });
  }

  async function saved({ uri }: { uri: vscode.Uri }): Promise<void> {
    for (const [place, file] of watching(uri)) {
      const content = fs.readFileSync(uri.fsPath);
      const note = { kind: 'save', path: file, after: contentMark(content.toString()) } as const;
      // The archive takes a moment, in which the command may end.
      journal(place, note);
      journal(place, { ...note, blob: await writeContent(place, content) });
    }
  }

  function touched(uris: readonly vscode.Uri[]): void {
    for (const [place, file] of uris.flatMap(watching)) journal(place, { kind: 'touched', path: file });
  }

  const onSave = (document: { uri: vscode.Uri }): unknown =>
    saved(document).catch((error: unknown) => logError(undefined, 'noting a save', error));
  const { workspace } = vscode;
  return vscode.Disposable.from(
    workspace.onDidSaveTextDocument(onSave),
    workspace.onDidSaveNotebookDocument(onSave),
    workspace.onDidCreateFiles(({ files }) => touched(files)),
    workspace.onDidDeleteFiles(({ files }) => touched(files)),
    workspace.onDidRenameFiles(({ files }) => touched(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
  );
}
