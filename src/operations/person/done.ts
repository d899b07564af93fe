// The ways in which a reviewed change reaches the person's repository.
import { branchFor } from '../../core/elsewhere';
import type { Item } from '../../core/item';
import type { Decision } from '../../core/log/events';
import { whyNot } from '../../core/log/legality';
import { whyNotYet } from '../../core/log/rivals';
import { Refusal } from '../../core/refusal';
import { putIn } from '../../runs/change/moving';
import { workOf } from '../../runs/change/renamed';
import { saveChange } from '../../runs/change/saving';
import { branchHolding, hasOutgrownDone, type OnBranch } from '../../runs/change/on-branch';
import { changeToLand, type Work } from '../../runs/change/work';
import { requireNoneBeneath } from '../../runs/landing/candidate';
import { confirmation } from '../../runs/landing/confirmation';
import { land, landable, type Wishes } from '../../runs/landing/land';
import { endTry } from '../../runs/pool/trying';
import { commitDecision, requireUnmerged } from '../../runs/pull/deciding';
import { followBranches } from '../../runs/pull/follow';
import { beneathOf } from '../../runs/stack/beneath';
import { changeBoard, changeWork } from '../../runs/transaction';
import { bringHome } from '../../store/away';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { leasesIn } from '../../store/leases';
import { personsCheckout } from '../../store/place';
import type { Person } from '../../store/seals';
import { requireNoUnsent } from '../../store/unsent';
import { branchOf } from '../../store/worktrees';
import { decide, requireReported, requireSeen, type Seen, type Undoable } from './decide';

export interface Confirmation extends Seen, Wishes {
  /** The `head` of the change that the person was looking at. */
  head?: string;
}

const DONE: Decision = { type: 'moved', data: { to: 'done' } };

function requireInCheckout({ id, away }: Item): void {
  if (away) throw new Refusal({ kind: 'itemOnBranch', item: id, branch: away.branch });
}

/** The item and its change, with all that a run which is still live has done so far. */
async function requireConfirmable(board: Board, given: Confirmation): Promise<[Item, Work]> {
  await followBranches(board);
  const item = await changeBoard(board, () => requireSeen(board, given));
  const { state } = item.history;
  if (state.status !== 'done' || !hasOutgrownDone(item, await workOf(board, item))) {
    const refusal = whyNot(state, DONE) ?? whyNotYet(state, DONE);
    if (refusal) throw refusal;
    if (state.status !== 'in-progress')
      throw new Refusal({ kind: 'notInProgress', item: item.id, status: state.status });
  }
  requireNoUnsent(board, item);
  if (!given.anyway?.includes('unreported')) requireReported(item, 'done');
  const lease = leasesIn(board, 'live').find((live) => live.item === item.id && live.contract);
  const work = lease ? await saveChange(board, lease) : await workOf(board, item);
  if (given.head && !lease && given.head !== work.change?.head)
    throw new Refusal({ kind: 'otherChangeSeen', item: item.id });
  return [item, work];
}

/** Its code must pass as that of a landing must. And as there, what the person's branch holds already is not checked. */
async function doneFor(board: Board, item: Item, work: Work, branch: OnBranch, { anyway }: Wishes): Promise<Decision> {
  const { change } = work;
  if (change?.head !== branch.head)
    throw new Refusal({ kind: 'branchLacksEdits', item: item.id, branch: branchFor(item.id) });
  if (branch.at !== 'merged') await landable(board, item, work, { anyway, again: true, committed: branch.carried });
  const data = await confirmation(board, item, change, branch.carried);
  return item.history.state.status === 'done'
    ? { type: 'landed', data }
    : { type: 'moved', data: { to: 'done', ...data } };
}

/** Gives the commit. */
export async function confirmDone(board: Board, person: Person, given: Confirmation): Promise<string | undefined> {
  const [item, work] = await requireConfirmable(board, given);
  await requireUnmerged(board, item, work);
  const branch = branchHolding(item, work);
  if (branch) return commitDecision(board, person, item, work, await doneFor(board, item, work, branch, given));
  // A landing would name only the last part of what the pull request holds.
  if (branchOf(personsCheckout(board).workDir) === branchFor(item.id) && changeToLand(item, work))
    throw new Refusal({ kind: 'branchLacksEdits', item: item.id, branch: branchFor(item.id) });
  // Whoever lands another clone's change has said so, by bringing it into their checkout.
  if (!item.away?.own) requireInCheckout(item);
  if (item.away) await changeBoard(board, () => bringHome(board, item.id));
  const commit = await land(board, item, work, given, person);
  // This ends a run that was still live on the item.
  await changeBoard(board, () => {});
  return commit;
}

/** The change is put into the checkout, for the person to commit as they like. */
export async function confirmWithoutCommit(board: Board, person: Person, given: Confirmation): Promise<Undoable[]> {
  const [item] = await requireConfirmable(board, given);
  requireInCheckout(item);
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
  requireInCheckout(item);
  const commit = await land(board, item, await workOf(board, item), wishes, person);
  if (commit) return commit;
  throw new Refusal({ kind: 'nothingToCommit' });
}
