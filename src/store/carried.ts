// The hosts' settings that a worker's tree has from the person's checkout. They are no part of the tree's code.
import { Records } from './local-state';
import { isPooled, type Place } from './place';

export interface Carried {
  /** The worktree whose settings they are. */
  from: string;
  /** From the tree's top. */
  files: string[];
}

/** By the tree's name. */
export const carried = new Records<Carried>('carried');

export function carriedInto(tree: Pick<Place, 'localDir' | 'worktree'>): string[] {
  return (isPooled(tree.worktree) && carried.read(tree, tree.worktree)?.files) || [];
}
