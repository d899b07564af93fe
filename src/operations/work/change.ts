import type { FileChange } from '../../core/changes';
import { matcher, scopeMatcher } from '../../core/globs';
import type { Contract } from '../../core/log/events';
import type { Place } from '../../store/place';
import { composeChanges } from '../../workspace/changes';
import type { Workspace } from '../../workspace/git';
import { changesBetween, withoutGitMoves } from '../../workspace/snapshot';
import type { Snapshot } from '../../workspace/snapshot';
import { workspaceOf } from './record';
import type { Work } from './record';

/** "The tree" leaves out result files. */
export async function treeChanges(
  ws: Workspace,
  from: Snapshot,
  to: Snapshot,
  contract: Contract,
): Promise<FileChange[]> {
  const isResult = matcher([...contract.junit, ...contract.coverage]);
  return (await changesBetween(ws, from, to)).filter(({ path }) => !isResult(path));
}

/** The item's change with its live run's included, as of `now`. */
export async function changeSoFar(
  place: Place,
  work: Work,
  contract: Contract,
  now: Snapshot,
): Promise<{ unfinished: FileChange[]; outside: FileChange[]; whole: FileChange[] }> {
  const ws = workspaceOf(place, work);
  const { base } = work;
  const sinceClaim = base ? await withoutGitMoves(ws, base, now, await treeChanges(ws, base, now, contract)) : [];
  const inScope = scopeMatcher(contract.scope);
  const unfinished = await composeChanges(
    ws,
    work.unfinished,
    sinceClaim.filter(({ path }) => inScope(path)),
  );
  const outside = await composeChanges(
    ws,
    work.outside,
    sinceClaim.filter(({ path }) => !inScope(path)),
  );
  return { unfinished, outside, whole: await composeChanges(ws, work.reported, unfinished) };
}

/** The item's change as its ended runs left it. */
export function recordedChange(place: Place, work: Work): Promise<FileChange[]> {
  return composeChanges(workspaceOf(place, work), work.reported, work.setAside ? [] : work.unfinished);
}

export function pathsOf(changes: readonly FileChange[]): string[] {
  return changes.map(({ path }) => path);
}
