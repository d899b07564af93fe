// Moves refs. Those under `refs/gateboard/` keep what Gateboard has saved from git's garbage collection.
import path from 'node:path';
import type { Change } from '../core/changes';
import type { Place } from '../store/place';
import { commitOf, resolveCommit, isPresent } from './objects';
import { topOf } from './paths';
import { asLines, git } from './run';

/** An item's id is its folder's name, which may hold anything. */
function refOf(place: Place, owner: string): string {
  const safe = (name: string): string => name.replace(/[^\w-]/gu, (sign) => `%${sign.codePointAt(0)?.toString(16)}`);
  return ['refs/gateboard', ...(place.prefix ? [safe(path.basename(place.localDir))] : []), safe(owner)].join('/');
}

export function refName(place: Place, owner: string, name: string): string {
  return `${refOf(place, owner)}/${name}`;
}

export async function updateRefs(place: Place, commands: readonly string[], reason = 'gateboard'): Promise<void> {
  const input = asLines(commands);
  const config = { 'core.filesRefLockTimeout': '3000' };
  if (input) await git(topOf(place), ['update-ref', '-m', reason, '--stdin'], { input, config, finishes: true });
}

/** Fails unless the ref is still at `from`, which is null for one that does not exist yet. */
export function swapRef(place: Place, ref: string, from: string | null, to: string, reason: string): Promise<void> {
  return updateRefs(place, [from ? `update ${ref} ${to} ${from}` : `create ${ref} ${to}`], reason);
}

/** Keeps a change as two commits, `base` and `head`, on top of the commit on which it was made. */
export async function keepChange(
  place: Place,
  owner: string,
  { base, head }: Change,
  on: string | null,
): Promise<void> {
  const first = await commitOf(place, base, on, `${owner}: base`).catch(async (error: unknown) => {
    if (!on || (await isPresent(place, on))) throw error;
    return commitOf(place, base, null, `${owner}: base`);
  });
  const second = await commitOf(place, head, first, `${owner}: head`);
  await updateRefs(place, [
    `update ${refName(place, owner, 'base')} ${first}`,
    `update ${refName(place, owner, 'head')} ${second}`,
  ]);
}

/** Keeps more trees, as a line of commits under one name. It replaces what the name held, or comes `after` that. */
export async function keepTrees(
  place: Place,
  owner: string,
  name: string,
  trees: readonly string[],
  how: 'instead' | 'after' = 'instead',
): Promise<void> {
  let commit = (how === 'after' && (await resolveCommit(place, refName(place, owner, name)))) || null;
  for (const tree of trees) commit = await commitOf(place, tree, commit, `${owner}: ${name}`);
  if (commit) await updateRefs(place, [`update ${refName(place, owner, name)} ${commit}`]);
}

/** The refs of each owner, as the commit under each name. */
export async function refsOf(place: Place, owners: readonly string[]): Promise<Map<string, Map<string, string>>> {
  const folder = owners.length === 1 ? refOf(place, owners[0]!) : path.posix.dirname(refOf(place, 'any'));
  const listed = await git(topOf(place), ['for-each-ref', '--format=%(objectname) %(refname)', folder]);
  const byFolder = new Map(owners.map((owner) => [refOf(place, owner), new Map<string, string>()]));
  for (const [commit = '', ref = ''] of listed.split('\n').map((line) => line.split(' ')))
    byFolder.get(path.posix.dirname(ref))?.set(path.posix.basename(ref), commit);
  return new Map(owners.map((owner) => [owner, byFolder.get(refOf(place, owner))!]));
}

/** Moves an owner's refs to another, or deletes them. */
export async function moveRefs(place: Place, owner: string, to?: string): Promise<void> {
  const refs = [...((await refsOf(place, [owner])).get(owner) ?? [])];
  const copies = to ? refs.map(([name, commit]) => `update ${refName(place, to, name)} ${commit}`) : [];
  await updateRefs(place, [...copies, ...refs.map(([name]) => `delete ${refName(place, owner, name)}`)]);
}
