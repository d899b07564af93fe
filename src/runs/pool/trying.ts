// A tree in which the person tries an item's code. It is theirs until the item moves on, or they try another.
import type { FileChange } from '../../core/changes';
import { filesOf } from '../../git/diff';
import { keepTrees } from '../../git/refs';
import { takeSnapshot } from '../../git/snapshot';
import { inWorktree, type Place } from '../../store/place';
import { allSlots, updateSlot } from './pool';

export function triedIn<Seen extends Place>(board: Seen, item?: string): { tree: Seen; item: string; from: string }[] {
  return allSlots(board).flatMap(({ worktree, holder }) => {
    const tree =
      holder && 'trying' in holder && (item ?? holder.trying) === holder.trying && inWorktree(board, worktree);
    return tree ? { tree, item: holder.trying, from: holder.from } : [];
  });
}

/** What the person has changed there. */
export async function triedEdits(board: Place, item: string): Promise<FileChange[]> {
  const [tried] = triedIn(board, item);
  return tried ? filesOf(board, { base: tried.from, head: (await takeSnapshot(tried.tree)).tree }) : [];
}

/** Edits that were not taken in stay on the item's ref `tried`. With no item, it ends every try. */
export async function endTry(board: Place, item?: string): Promise<void> {
  for (const tried of triedIn(board, item)) {
    const { tree } = await takeSnapshot(tried.tree);
    if (tree !== tried.from) await keepTrees(board, tried.item, 'tried', [tried.from, tree], 'after');
    updateSlot(tried.tree, { holder: undefined });
  }
}
