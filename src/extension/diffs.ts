import path from 'node:path';
import * as vscode from 'vscode';
import type { FileChange, Version } from '../core/changes';
import { Refusal } from '../core/refusal';
import { workspaceOf } from '../operations/work/record';
import { readVersion } from '../workspace/archive';
import type { Boards } from './boards';
import type { LiveBoard } from './live-board';

const SCHEME = 'gateboard-archive';

function archiveUri(live: LiveBoard, file: string, version: Version | null): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    path: `/${file}`,
    query: JSON.stringify({ root: live.place.root, version }),
  });
}

/** Both sides come from the run archive, so later edits do not show. */
export async function openDiff(
  live: LiveBoard,
  changes: readonly FileChange[],
  file: string,
  owner: string,
): Promise<void> {
  const change = changes.find((each) => each.path === file);
  if (!change)
    throw new Refusal(
      'no-diff',
      `This clone has no diff of ${file}.`,
      'Look at it in the clone that made it, or in git.',
    );
  const sides = [archiveUri(live, file, change.before), archiveUri(live, file, change.after)];
  await vscode.commands.executeCommand('vscode.diff', ...sides, `${path.posix.basename(file)} (${owner})`, {
    preview: true,
  });
}

export function registerArchive(boards: Boards): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const { root, version } = JSON.parse(uri.query) as { root: string; version: Version | null };
      const place = boards.all.find((live) => live.place.root === root)?.place;
      if (!place || !version) return '';
      const bytes = await readVersion(workspaceOf(place, place), version);
      return bytes.includes(0) ? `Binary file, ${bytes.length} bytes (${version.blob.slice(0, 12)})` : bytes.toString();
    },
  });
}
