import path from 'node:path';
import * as vscode from 'vscode';
import type { FileChange, Version } from '../core/changes';
import { Refusal } from '../core/refusal';
import { readVersion } from '../operations/editor-support';
import type { Boards } from './boards';
import type { LiveBoard } from './live-board';

const SCHEME = 'gateboard-change';

function versionUri(live: LiveBoard, file: string, version: Version | null): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    path: `/${file}`,
    query: JSON.stringify({ root: live.place.root, version }),
  });
}

/** Both sides come from git's objects, so later edits do not show. */
export async function openDiff(
  live: LiveBoard,
  change: FileChange | undefined,
  file: string,
  owner: string,
  line?: number,
): Promise<void> {
  if (!change) throw new Refusal({ kind: 'noDiff', file });
  const sides = [versionUri(live, file, change.before), versionUri(live, file, change.after)];
  await vscode.commands.executeCommand('vscode.diff', ...sides, `${path.posix.basename(file)} (${owner})`, {
    preview: true,
    selection: line && new vscode.Range(line - 1, 0, line - 1, 0),
  });
}

export function registerVersions(boards: Boards): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const { root, version } = JSON.parse(uri.query) as { root: string; version: Version | null };
      const place = boards.all.find((live) => live.place.root === root)?.place;
      if (!place || !version) return '';
      const bytes = await readVersion(place, version);
      return bytes.includes(0) ? `Binary file, ${bytes.length} bytes (${version.blob.slice(0, 12)})` : bytes.toString();
    },
  });
}
