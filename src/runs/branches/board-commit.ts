// Commits the board's folder alone. As in a landing, the commit is made first and recorded, and only then does the
// branch move, so that whoever finds the record after a kill can finish.
import { Refusal } from '../../core/refusal';
import { withoutControls } from '../../core/text';
import { type Advance, advanceBranch } from '../../git/advance';
import { versionsOnDisk } from '../../git/capture';
import { branchRefOf, commitAsPerson, commitHooksOf, type Draft, runCommitHooks } from '../../git/commit';
import { filesOf } from '../../git/diff';
import { editTree } from '../../git/edit-tree';
import { headOf, sideOf, treeOf } from '../../git/objects';
import { onDisk } from '../../git/paths';
import type { Board } from '../../store/board';
import { stamp, statIfPresent } from '../../store/files';
import { Records } from '../../store/local-state';
import { withLock } from '../../store/lock';
import { atHome } from '../../store/place';
import { committableOfBoard, withoutOwed } from '../pull/reworking';

export const boardCommits = new Records<Advance>('boardCommit');

const MOST_ATTEMPTS = 5;

/** An item's files are written one after the other, so they are read again if the board wrote to any meanwhile. */
async function treeWithBoard(home: Board, base: string): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const listed = async (): Promise<string[]> => [
      ...new Set((await committableOfBoard(home)).map(({ path }) => path)),
    ];
    const paths = await listed();
    const stamps = (): Promise<string> =>
      withLock(home, () => paths.map((file) => stamp(statIfPresent(onDisk(home, file)))).join('\n'));
    const before = await stamps();
    const versions = await versionsOnDisk(home, paths);
    const isStill = String(await listed()) === String(paths) && (await stamps()) === before;
    if (!isStill && attempt < MOST_ATTEMPTS) continue;
    if (!isStill) throw new Refusal({ kind: 'boardKeepsChanging' });
    const unstored = paths.filter((file) => !versions.has(file));
    if (unstored.length) throw new Refusal({ kind: 'boardFilesUnstored', paths: unstored });
    return editTree(home, base, versions);
  }
}

/** A hook that stages all that it finds must not bring in the person's own work, or an item that is left out. */
async function throughHooks(home: Board, draft: Draft): Promise<Draft> {
  const hooks = await commitHooksOf(home);
  if (!hooks) return draft;
  const { tree, message } = await runCommitHooks(home, hooks, draft);
  const amended = await filesOf(home, { base: draft.tree, head: tree }, 'board');
  return { message, tree: await editTree(home, draft.tree, sideOf(withoutOwed(home, amended), 'after')) };
}

/** No branch moves. */
export async function makeBoardCommit(home: Board, message: string): Promise<Advance> {
  const [ref, tip] = [await branchRefOf(home), await headOf(home)];
  const base = await treeOf(home, tip);
  const tree = await treeWithBoard(home, base);
  const draft =
    tree === base ? undefined : await throughHooks(home, { tree, message: withoutControls(`${message}\n`) });
  if (!draft || draft.tree === base) throw new Refusal({ kind: 'nothingToCommit' });
  const [subject = ''] = draft.message.trim().split('\n');
  return { ref, tip, subject, commit: await commitAsPerson(home, draft, tip) };
}

/** Whether the branch holds the recorded commit. Needs the lock on changes. */
export async function finishBoardCommit(board: Board): Promise<boolean> {
  const advance = boardCommits.read(board);
  if (!advance) return false;
  const home = atHome(board);
  const moved = await advanceBranch(home, advance).catch(async (error: unknown) => {
    if ((await headOf(home)) !== advance.commit) boardCommits.remove(board);
    throw error;
  });
  boardCommits.remove(board);
  return moved;
}
