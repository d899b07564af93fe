// The code on which an item is made: the tip of the person's branch, with the changes that it stands on.
import { Refusal } from '../../core/refusal';
import { TRAILER } from '../../core/trailer';
import { mergeOnto } from '../../git/merge';
import { commitOf, headOf, treeOf } from '../../git/objects';
import type { Board } from '../../store/board';
import { personsCheckout } from '../../store/place';
import { type Footing, readWork } from '../change/work';
import { isToLand, withAllBeneath } from './beneath';

interface Ground {
  /** The tip, or a commit of Gateboard's own above it, so that a worker's `git status` shows only its own work. */
  commit: string | null;
  tree: string;
  standsOn: Footing[];
}

export async function groundOf(board: Board, item: string, footing: readonly string[]): Promise<Ground> {
  const tip = await headOf(personsCheckout(board));
  const ground: Ground = { commit: tip, tree: await treeOf(board, tip), standsOn: [] };
  for (const { id, state } of withAllBeneath(board, footing, item)) {
    const { change } = readWork(board, id);
    if (!change || !isToLand(state)) continue;
    const { tree, conflicts } = await mergeOnto(board, change, ground.tree);
    // The person has committed it by hand, and may have gone on from there.
    if (state === 'uncommitted' && (conflicts.length || tree === ground.tree)) continue;
    if (conflicts.length) throw new Refusal({ kind: 'dependencyConflicts', item, dependency: id, paths: conflicts });
    ground.commit = await commitOf(board, tree, ground.commit, `${id}, not landed\n\n${TRAILER}: ${id}`);
    ground.tree = tree;
    if (footing.includes(id)) ground.standsOn.push({ item: id, head: change.head });
  }
  return ground;
}

/** Catches the failure of `groundOf` for changes that do not merge, and no other. */
export function ignoreConflictBeneath(error: unknown): undefined {
  if (error instanceof Refusal && error.reason.kind === 'dependencyConflicts') return undefined;
  throw error;
}
