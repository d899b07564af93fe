// The commits that put an item's change on its branch. A branch that exists only grows, so that no push is forced.
import { type Change, isOnBoard } from '../../core/changes';
import { branchFor } from '../../core/elsewhere';
import { Refusal } from '../../core/refusal';
import { commitAsPerson } from '../../git/commit';
import { filesOf } from '../../git/diff';
import { mergeOnto } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { isInHistory, sideOf, treeOf, versionsIn } from '../../git/objects';
import type { Board } from '../../store/board';
import type { Carried } from '../change/on-branch';
import type { Candidate } from '../landing/candidate';
import { commitCandidate } from '../landing/committing';
import { carriedOnBranch } from './carried';
import { mainLines } from './tips';

async function mergedCleanly({ place, item }: Candidate, change: Change, onto: string): Promise<string> {
  const { tree, conflicts } = await mergeOnto(place, change, onto);
  const paths = conflicts.filter((path) => !isOnBoard(path));
  if (paths.length) throw new Refusal({ kind: 'branchConflict', branch: branchFor(item.id), paths });
  return tree;
}

/** The code that the branch is to hold: the change, and what others have added there since this clone last took it over. */
async function codeFor(candidate: Candidate, now: Carried, isBehind: boolean): Promise<string> {
  const { place, work, change } = candidate;
  const code = isBehind ? await mergedCleanly(candidate, change, now.base) : change.head;
  const known = work.branch?.carried;
  if (!known || known.patch === now.patch) return code;
  return mergedCleanly(candidate, { base: (await mergeOnto(place, known, now.base)).tree, head: now.head }, code);
}

/** A merge commit that holds nothing of the new change but what its conflicts need, since a host's rebase drops it. */
async function withTipMerged(
  { place, item, ref, tip, change }: Candidate,
  now: Carried,
  code: string,
): Promise<string> {
  const { tree, conflicts } = await mergeOnto(place, now, change.base);
  const [ofCode, ofBoard] = await Promise.all([
    versionsIn(place, code, conflicts),
    versionsIn(place, now.head, conflicts),
  ]);
  const resolved = conflicts.map((path) => [path, (isOnBoard(path) ? ofBoard : ofCode).get(path) ?? null] as const);
  const message = `Merge ${ref.replace('refs/heads/', '')} into ${branchFor(item.id)}`;
  return commitAsPerson(place, { tree: await editTree(place, tree, resolved), message }, now.commit, tip);
}

export async function changeOnBranch(place: Board, item: string, commit: string): Promise<Carried> {
  const found = await carriedOnBranch(place, item, commit, { patches: [], mainLines: await mainLines(place) });
  if (found) return found;
  throw new Refusal({ kind: 'branchTaken', branch: branchFor(item) });
}

/** Gives the branch's next tip, which is its present one where it holds all of this already. No branch moves. */
export async function commitOnBranch(
  candidate: Candidate,
  now: Carried | undefined,
  message?: string,
): Promise<string | undefined> {
  const { place, item, tip } = candidate;
  if (!now) return (await commitCandidate({ ...candidate, ref: 'HEAD' }, message)).commit;
  const isBehind = !tip || (await isInHistory(place, tip, now.commit));
  if (!isBehind && now.on && !(await isInHistory(place, now.on, tip)))
    throw new Refusal({ kind: 'branchFromElsewhere', branch: branchFor(item.id) });
  const code = await codeFor(candidate, now, isBehind);
  const parent = isBehind ? now.commit : await withTipMerged(candidate, now, code);
  const base = await treeOf(place, parent);
  const edits = await filesOf(place, { base, head: code });
  const head = await editTree(place, base, sideOf(edits, 'after'));
  const { commit } = await commitCandidate({ ...candidate, ref: 'HEAD', tip: parent, change: { base, head } }, message);
  return commit ?? parent;
}
