// An event is only a hint to look again: it may name just a folder, or come before a write is whole.
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { logError } from '../store/error-log';
import { type LocalKind, localPath } from '../store/local-state';
import { findWorktree } from '../store/worktrees';
import type { Place } from '../store/place';
import { orNothing } from '../core/or-nothing';

/** An item's id, every item, or only the state that belongs to this clone. */
export type Hint = { item: string } | 'everything' | 'local';

const SHOWN: LocalKind[] = ['openRun', 'owner', 'sighting', 'stray', 'work', 'landedWork', 'job', 'pool', 'unsent'];
/** These are replaced when they change. A dispatcher also touches its record several times a second, which says nothing. */
const SHOWN_WHEN_REPLACED: LocalKind[] = ['dispatcher', 'stopRequest'];
/** Git writes one of these at each commit, pull or reset. Only the lock is sure to come when the branch moves. */
const MOVING = ['HEAD.lock', 'index', 'COMMIT_EDITMSG', 'ORIG_HEAD'];
/** In the common directory, these tell of a fetch or a deleted branch. */
const FETCHING = ['FETCH_HEAD', 'packed-refs.lock', 'packed-refs'];
/** A ref that moves in a deeper folder is seen at the next look. */
const REF_FOLDERS = ['refs/heads', 'refs/remotes/origin', 'reftable'];

function hintFor(place: Place, file: string): Hint {
  const [first, item] = path.relative(place.boardDir, file).split(path.sep);
  if (first === 'items' && item) return item.startsWith('.') ? 'local' : { item };
  return first === 'results' || first?.endsWith('.tmp') ? 'local' : 'everything';
}

export function watchBoard(place: Place, onHint: (hint: Hint) => void): vscode.Disposable {
  const files = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.file(place.boardDir), '**'),
  );
  for (const event of [files.onDidCreate, files.onDidChange, files.onDidDelete])
    event((uri) => onHint(hintFor(place, uri.fsPath)));

  // The editor's watcher is not relied on inside git's folder, which people often exclude.
  const watchLocal = (folder: string, only?: fs.WatchEventType): fs.FSWatcher => {
    fs.mkdirSync(folder, { recursive: true });
    return fs.watch(folder, (event) => event === (only ?? event) && onHint('local'));
  };
  const watchers = [
    // On Windows, a write in a subfolder, such as a worker's log, is a change of that folder.
    watchLocal(place.localDir, 'rename'),
    ...SHOWN.map((kind) => watchLocal(localPath(place, kind))),
    ...SHOWN_WHEN_REPLACED.map((kind) => watchLocal(localPath(place, kind), 'rename')),
  ];
  const gitDir = findWorktree(place.workDir)?.gitDir;
  if (gitDir)
    watchers.push(
      fs.watch(gitDir, (_event, name) =>
        name === 'HEAD' ? onHint('everything') : MOVING.includes(name ?? '') && onHint('local'),
      ),
    );
  watchers.push(fs.watch(place.gitCommonDir, (_event, name) => FETCHING.includes(name ?? '') && onHint('local')));
  for (const folder of REF_FOLDERS.map((name) => path.join(place.gitCommonDir, name)))
    orNothing(() => watchers.push(fs.watch(folder, () => onHint('local'))));
  for (const watcher of watchers)
    watcher.on('error', (error) => {
      logError(place, 'watching the board', error);
      onHint('everything');
    });

  const focus = vscode.window.onDidChangeWindowState(({ focused }) => focused && onHint('everything'));
  return vscode.Disposable.from(files, focus, { dispose: () => watchers.forEach((watcher) => watcher.close()) });
}
