// A blocked or failed run's half-made change would keep every later item red, so it waits in the run archive.
// The record is written before files are taken out, and after they are put back: a crash in between loses nothing,
// and the step can be repeated.
import fs from 'node:fs';
import { Refusal } from '../../core/refusal';
import { listOf } from '../../core/text';
import type { Board } from '../../store/board';
import { loadItem } from '../../store/item';
import { applyChanges, differingPaths, reversed } from '../../workspace/restore';
import { markHalfMade, readHalfMade, readWork, updateWork, workspaceOf } from './record';
import type { Work } from './record';

function cannotMove(item: string, direction: 'set aside' | 'brought back', paths: readonly string[]): Refusal {
  return new Refusal(
    'paused',
    `The unfinished change of ${item} cannot be ${direction}, because ${listOf(paths)} changed since. Nothing was moved.`,
    `The person settles it on the card of ${item}, which can merge it or leave it where it is.`,
  );
}

/** Files that are at neither side of the change. */
async function editedSince(board: Board, work: Work, tree: string): Promise<string[]> {
  if (!fs.existsSync(tree)) return [];
  const ws = workspaceOf(board, { tree });
  const notBefore = new Set(await differingPaths(ws, reversed(work.unfinished)));
  return (await differingPaths(ws, work.unfinished)).filter((path) => notBefore.has(path));
}

/** The items to set aside before `item` can start in this tree. */
function inTheWay(board: Board, item: string | undefined): string[] {
  return readHalfMade(board).filter((other) => {
    // Confirming an item done past its hold keeps its change. One that is gone has no card to settle it on.
    const status = loadItem(board, other)?.history.state.status;
    if (!status || status === 'done') return false;
    const here = readWork(board, other).tree === board.tree;
    return other === item ? !here : here;
  });
}

export async function whyNoRoom(board: Board, item: string | undefined): Promise<Refusal | undefined> {
  for (const other of inTheWay(board, item)) {
    const work = readWork(board, other);
    const edited = await editedSince(board, work, work.tree);
    if (edited.length) return cannotMove(other, 'set aside', edited);
  }
  return undefined;
}

export async function setAside(board: Board, item: string, merge?: 'clean'): Promise<void> {
  const work = readWork(board, item);
  updateWork(board, item, { setAside: true });
  const moved = fs.existsSync(work.tree)
    ? await applyChanges(workspaceOf(board, work), reversed(work.unfinished), { merge })
    : undefined;
  if (moved?.blocked.length) {
    updateWork(board, item, { setAside: false });
    throw cannotMove(item, 'set aside', moved.blocked);
  }
  markHalfMade(board, item, false);
}

/** Gives the files that were left with conflict markers. */
export async function bringBack(board: Board, item: string, merge?: 'markers'): Promise<string[]> {
  const { unfinished } = readWork(board, item);
  const { blocked, conflicted } = await applyChanges(workspaceOf(board, board), unfinished, { merge });
  if (blocked.length) throw cannotMove(item, 'brought back', blocked);
  markHalfMade(board, item, true);
  updateWork(board, item, { setAside: false, tree: board.tree });
  return conflicted;
}

/** Clears the tree for an item's run, and gives that item its own earlier work back. All of it happens, or none. */
export async function makeRoomFor(board: Board, item: string): Promise<void> {
  const refusal = await whyNoRoom(board, item);
  if (refusal) throw refusal;
  const others = inTheWay(board, item);
  for (const other of others) await setAside(board, other);
  if (!readWork(board, item).setAside) return;
  try {
    await bringBack(board, item);
  } catch (error) {
    for (const other of others.filter((id) => id !== item).reverse()) await bringBack(board, other);
    throw error;
  }
}

/** Why an item's own change cannot come back, once what is in its way has gone. */
export async function whyNotBack(board: Board, item: string): Promise<Refusal | undefined> {
  const work = readWork(board, item);
  if (!work.setAside) return undefined;
  const leaving = new Set(
    inTheWay(board, item).flatMap((other) => readWork(board, other).unfinished.map(({ path }) => path)),
  );
  const edited = (await editedSince(board, work, board.tree)).filter((path) => !leaving.has(path));
  return edited.length ? cannotMove(item, 'brought back', edited) : undefined;
}
