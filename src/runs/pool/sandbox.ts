// An agent's sandbox is made for the worktree in which the agent was started. Its code also runs in others.
import { topOf } from '../../git/paths';
import { ALL_HOSTS } from '../../hosts';
import type { HostSandbox } from '../../hosts/host';
import { isPooled, type Place } from '../../store/place';
import { realPath } from '../../store/real-path';
import { findWorktree, type Worktree } from '../../store/worktrees';

function originOf(
  place: Place,
  command: readonly string[] = [],
): { sandbox: HostSandbox; worktree: Worktree } | undefined {
  for (const { sandbox } of ALL_HOSTS) {
    const folder = sandbox?.folderOf(command);
    const worktree = folder && findWorktree(folder);
    if (sandbox && worktree && realPath(worktree.commonDir) === realPath(place.gitCommonDir))
      return { sandbox, worktree };
  }
  return undefined;
}

/** The same policy, with a tree of the pool in the place of the agent's own worktree. */
export function sandboxIn(tree: Place, command: string[] | undefined): string[] | undefined {
  const origin = isPooled(tree.worktree) ? originOf(tree, command) : undefined;
  if (!command || !origin || origin.worktree.name === tree.worktree) return command;
  return origin.sandbox.moved(command, origin.worktree.top, topOf(tree));
}

/** Whether it is that of an agent that was started in a tree of the pool, and so cannot write the person's checkout. */
export function isWorkersSandbox(place: Place, command: string[] | undefined): boolean {
  return isPooled(originOf(place, command)?.worktree.name ?? '');
}
