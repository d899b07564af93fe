// The ways in which a reviewed change reaches the person's repository.
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { whyNotYet } from '../../core/log/rivals';
import { Refusal } from '../../core/refusal';
import { requireQuietGit } from '../../git/commit';
import { resolveCommit } from '../../git/objects';
import { topOf } from '../../git/paths';
import { updateRefs } from '../../git/refs';
import { git } from '../../git/run';
import { putIn } from '../../runs/change/moving';
import { workOf } from '../../runs/change/renamed';
import { saveChange } from '../../runs/change/saving';
import { changeToLand, updateWork, type Work } from '../../runs/change/work';
import { requireNoneBeneath } from '../../runs/landing/candidate';
import { commitCandidate } from '../../runs/landing/committing';
import { confirmation } from '../../runs/landing/confirmation';
import { land, landable, requireAsked, type Wishes } from '../../runs/landing/land';
import { endTry } from '../../runs/pool/trying';
import { beneathOf } from '../../runs/stack/beneath';
import { changeBoard, changeWork } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { leasesIn } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';
import type { Person } from '../../store/seals';
import { requireNoUnsent } from '../../store/unsent';
import { decide, requireReported, requireSeen, type Seen, type Undoable } from './decide';

export interface Confirmation extends Seen, Wishes {
  /** The `head` of the change that the person was looking at. */
  head?: string;
}

const DONE: Decision = { type: 'moved', data: { to: 'done' } };

/** The item and its change, with all that a run which is still live has done so far. */
async function confirmed(board: Board, given: Confirmation): Promise<[Item, Work]> {
  const item = await changeBoard(board, () => requireSeen(board, given));
  const refusal = whyNot(item.history.state, DONE) ?? whyNotYet(item.history.state, DONE);
  if (refusal) throw refusal;
  if (item.history.state.status !== 'in-progress')
    throw new Refusal({ kind: 'notInProgress', item: item.id, status: item.history.state.status });
  requireNoUnsent(board, item);
  if (!given.anyway?.includes('unreported')) requireReported(item, 'done');
  const lease = leasesIn(board, 'live').find((live) => live.item === item.id && live.contract);
  const work = lease ? await saveChange(board, lease) : await workOf(board, item);
  if (given.head && !lease && given.head !== work.change?.head)
    throw new Refusal({ kind: 'otherChangeSeen', item: item.id });
  return [item, work];
}

/** Gives the commit. */
export async function confirmDone(board: Board, person: Person, given: Confirmation): Promise<string | undefined> {
  const [item, work] = await confirmed(board, given);
  const commit = await land(board, item, work, given, person);
  await changeBoard(board, () => {});
  return commit;
}

/** The change is put into the checkout, for the person to commit as they like. */
export async function confirmWithoutCommit(board: Board, person: Person, given: Confirmation): Promise<Undoable[]> {
  const [item] = await confirmed(board, given);
  return changeWork(board, async () => {
    const work = await workOf(board, item);
    const change = changeToLand(item, work);
    const place = personsCheckout(board);
    const isThere = work.site?.worktree === place.worktree && work.live;
    // What is done and lies in the checkout can be stood on there.
    if (change)
      requireNoneBeneath(
        work,
        beneathOf(board, work).filter(({ state }) => state !== 'uncommitted'),
      );
    if (change && !isThere) await putIn(place, work);
    await endTry(board, item.id);
    const named = change && (await confirmation(board, item, change, change));
    return changeBoard(board, () =>
      decide(board, person, requireSeen(board, given), { type: 'moved', data: { to: 'done', ...named } }),
    );
  });
}

/** For an item that is done and whose change is not committed. Gives the commit. */
export async function commitItem(board: Board, person: Person, id: string, wishes: Wishes = {}): Promise<string> {
  const item = await changeBoard(board, () => requireItem(board, id));
  if (item.history.state.status !== 'done') throw new Refusal({ kind: 'notDone', item: item.id });
  const commit = await land(board, item, await workOf(board, item), wishes, person);
  if (commit) return commit;
  throw new Refusal({ kind: 'nothingToCommit' });
}

/** The commit that Confirm done would make, without the decision, on a new branch. Gives the branch's name. */
export async function putOnBranch(board: Board, id: string, wishes: Wishes = {}): Promise<string> {
  const item = await changeBoard(board, () => requireItem(board, id));
  const work = await workOf(board, item);
  if (work.live || !changeToLand(item, work)) throw new Refusal({ kind: 'noFinishedChange', item: item.id });
  requireAsked(item, work, wishes);
  const place = personsCheckout(board);
  await requireQuietGit(place);
  const name = `gateboard/${item.id.replace(/[^\w-]+/g, '-')}`;
  const ref = `refs/heads/${name}`;
  const existing = await resolveCommit(place, ref);
  const isCheckedOut = (await git(topOf(place), ['worktree', 'list', '--porcelain']))
    .split('\n')
    .includes(`branch ${ref}`);
  if (existing && (existing !== work.branch?.commit || isCheckedOut))
    throw new Refusal({ kind: 'branchTaken', branch: name });
  const candidate = await landable(board, item, work, { anyway: wishes.anyway, again: true });
  const { commit } = await commitCandidate({ ...candidate, ref: 'HEAD' }, wishes.message);
  if (!commit) throw new Refusal({ kind: 'nothingToCommit' });
  await withChangesLock(board, async () => {
    await updateRefs(
      place,
      [existing ? `update ${ref} ${commit} ${existing}` : `create ${ref} ${commit}`],
      `branch: ${item.id}`,
    );
    updateWork(board, item.id, { branch: { name, commit } });
  });
  return name;
}
