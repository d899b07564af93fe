import type { FileChange } from '../../core/changes';
import type { ChangedFile } from '../../core/views';
import { changedLines } from '../../workspace/changes';
import type { Workspace } from '../../workspace/git';

const MOST_FILES_COUNTED = 300;

export async function changedFiles(ws: Workspace, changes: readonly FileChange[]): Promise<ChangedFile[]> {
  const files: ChangedFile[] = [];
  for (const change of changes) {
    const lines = files.length < MOST_FILES_COUNTED ? await changedLines(ws, change) : undefined;
    files.push({
      path: change.path,
      kind: !change.before ? 'added' : change.after ? 'changed' : 'deleted',
      lines: lines && !lines.binary ? { added: lines.added.length, removed: lines.removed.length } : undefined,
    });
  }
  return files;
}
