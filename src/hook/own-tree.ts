// Runs that work in another worktree than the one in which their chat began.
import { join } from 'node:path';
import type { HookCall } from '../hosts/payload';
import { inWorktree, isPersons, isPooled, type Place } from '../store/place';
import { isInside, nativePath, realPath } from '../store/real-path';
import { madeAt } from '../store/worktrees';
import { leaseOfChat } from './situation';

/** `place` is where the chat is. A worktree that is newer than its run is one that its host has moved it into. */
export async function followIntoNewWorktree(place: Place, chat: string): Promise<void> {
  if (!place.worktree || isPooled(place.worktree) || isPersons(place)) return;
  const lease = leaseOfChat(place, chat);
  const made = madeAt({ gitDir: join(place.gitCommonDir, 'worktrees', place.worktree) });
  if (lease && lease.worktree !== place.worktree && made > Date.parse(lease.startedAt))
    await (await import('./lazy/changes')).followChat(place, lease.run);
}

/** Whether a file tool names only files of the tree that the pool has lent to its chat's run. */
export function staysInLentTree(place: Place, { action, chat }: HookCall): boolean {
  const paths =
    action.kind === 'edit' ? action.writes.map(({ path }) => path) : action.kind === 'read' ? action.paths : [];
  const lease = paths.length > 0 ? leaseOfChat(place, chat) : undefined;
  const tree = lease && isPooled(lease.worktree) && inWorktree(place, lease.worktree);
  const folder =
    tree && (action.kind === 'read' ? join(tree.workDir, tree.prefix.replace(/[^/]+/g, '..')) : tree.workDir);
  return Boolean(folder && paths.every((path) => isInside(folder, realPath(nativePath(path)))));
}
