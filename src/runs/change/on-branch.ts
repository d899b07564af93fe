// The part of an item's work that tells of its pull request.
import type { Change } from '../../core/changes';
import type { Item } from '../../core/item';
import { rivalsIn } from '../../core/log/rivals';
import { lastConfirmed } from '../../core/log/trail';
import type { Work } from './work';

/** A change as commits hold it. */
export interface Carried extends Change {
  /** The commits of `base` and `head`. */
  on: string | null;
  commit: string;
  patch: string;
}

/** `away`: on its own branch. `checked-out`: that branch is the person's now. `merged`: their branch holds the change. */
type Whereabouts = 'away' | 'checked-out' | 'merged';

/** A report that has been committed without a decision, for a pull request. */
export interface OnBranch {
  run: string;
  carried: Carried;
  /** The `head` of the change in this clone that stands for it. */
  head: string;
  /** That change was read from the commits, and not made here. */
  takenOver?: { asReported: boolean };
  /** The person has asked for it in their checkout, so a run may go on from it. */
  broughtIn?: true;
  /** Where it was last looked for. */
  sought?: { at: Whereabouts; tip: string };
  /** Missing where it was not found there, and so lands as any other. */
  at?: Whereabouts;
}

/** No run goes on from another clone's change unasked, since it would run that code. */
export function isOnlyForReview({ report, branch }: Work): boolean {
  return Boolean(report?.fetched && !branch?.broughtIn);
}

/** Set where the item's report is committed already, so that a decision about it commits no code. */
export function branchHolding({ history: { state } }: Item, { branch }: Work): OnBranch | undefined {
  return branch?.at && branch.run === state.report?.run && !rivalsIn(state).length ? branch : undefined;
}

/** Whether the branch of a done item holds other code than was confirmed, as after a commit that was pushed later. */
export function hasOutgrownDone(item: Item, work: Work): boolean {
  const { status, trail } = item.history.state;
  const branch = branchHolding(item, work);
  const confirmed = status === 'done' && lastConfirmed(trail).change;
  return Boolean(confirmed && branch && branch.at !== 'merged' && confirmed.patch !== branch.carried.patch);
}

/** Whether its last report waits for a host's merge, and not for a landing here. */
export function isOut({ branch, report }: Work): boolean {
  return branch?.at === 'away' && branch.run === report?.run;
}
