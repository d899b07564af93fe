// Opens a change in the editor's own diffs.
import path from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../core/refusal';
import { type DiffKind, MOST_FILES_IN_A_DIFF } from '../core/views/review';
import { NESTED_REPOSITORY } from '../operations/editor-support';
import { followUp } from '../operations/views/on-lines';
import { type ComparedFile, reviewedFiles } from '../operations/views/diffs';
import { requireItem } from '../store/item';
import { readStrays } from '../store/strays';
import { t } from './language';
import type { LiveBoard } from './live-board';
import { type ShownVersion, uriOf } from './review/versions';

const PICTURE = /\.(png|jpe?g|gif|webp|bmp|ico|avif)$/i;

/** The other diffs show what is not, or no longer, the item's change. */
const TAKES_COMMENTS: DiffKind[] = ['files', 'sinceReview', 'sinceRebuilt'];

function sidesOf(live: LiveBoard, file: ComparedFile, item?: string): [ShownVersion, ShownVersion] {
  const side = (name: 'old' | 'new', at: string, version: ComparedFile['after']): ShownVersion => ({
    root: live.place.root,
    item,
    path: at,
    side: name,
    blob: version?.blob,
    as: version?.mode === NESTED_REPOSITORY ? 'submodule' : undefined,
  });
  return [side('old', file.from ?? file.path, file.before), side('new', file.path, file.after)];
}

function titleOf(id: string, of: DiffKind): string {
  return of === 'sinceReview' ? t('{0}, since your review', id) : id;
}

function requireFile(changes: readonly ComparedFile[], file: string): ComparedFile {
  const change = changes.find((one) => one.path === file);
  if (!change) throw new Refusal({ kind: 'noDiff', file });
  return change;
}

async function showDiff(sides: [ShownVersion, ShownVersion], owner: string, line?: number): Promise<void> {
  const [, { path: file }] = sides;
  const uris = sides.map((side) => uriOf(PICTURE.test(file) && !line ? { ...side, as: 'picture' } : side));
  await vscode.commands.executeCommand('vscode.diff', ...uris, `${path.posix.basename(file)} (${owner})`, {
    preview: true,
    selection: line && new vscode.Range(line - 1, 0, line - 1, 0),
  });
}

export async function openStrayDiff(live: LiveBoard, stray: string, file: string): Promise<void> {
  const changes = readStrays(live.writable()).find(({ id }) => id === stray)?.changes ?? [];
  await showDiff(sidesOf(live, requireFile(changes, file)), t('changed by a command'));
}

function filesOf(live: LiveBoard, id: string, of: DiffKind): Promise<ComparedFile[]> {
  const board = live.writable();
  return reviewedFiles(board, requireItem(board, id), of);
}

export async function openReviewedFile(
  live: LiveBoard,
  id: string,
  of: DiffKind,
  file: string,
  line?: number,
): Promise<void> {
  const change = requireFile(await filesOf(live, id, of), file);
  await showDiff(sidesOf(live, change, TAKES_COMMENTS.includes(of) ? id : undefined), titleOf(id, of), line);
}

export async function openChanges(live: LiveBoard, id: string, of: DiffKind, from = 0): Promise<void> {
  const all = await filesOf(live, id, of);
  const files = all.slice(from, from + MOST_FILES_IN_A_DIFF);
  if (!files.length) throw new Refusal({ kind: 'noChanges', item: id });
  const resources = files.map((file) => {
    const sides = sidesOf(live, file, TAKES_COMMENTS.includes(of) ? id : undefined);
    return [uriOf(sides[1]), ...sides.map((side) => side.blob && uriOf(side))];
  });
  const title =
    files.length < all.length
      ? t('{0}: files {1} to {2} of {3}', titleOf(id, of), from + 1, from + files.length, all.length)
      : titleOf(id, of);
  await vscode.commands.executeCommand('vscode.changes', title, resources);
}

/** In the diff that shows what became of its lines. */
export async function openComment(live: LiveBoard, id: string, comment: string): Promise<void> {
  const { file, of, line } = await followUp(live.writable(), id, comment);
  await showDiff(sidesOf(live, file, id), titleOf(id, of), line);
}
