// Landing puts an item's change on the tip of the person's branch, as one commit.
//
// All that is slow or may fail comes first, and changes nothing: the merge, the checks, the person's hooks and the
// signature. Only then are the locks taken, to see that neither the branch nor the item has moved, and to finish.
import type { Change } from '../../core/changes';
import { type Item, versionOf } from '../../core/item';
import { namesChange } from '../../core/log/confirmed';
import type { Decision } from '../../core/log/events';
import { lastConfirmed } from '../../core/log/trail';
import type { Doubt } from '../../core/requests/deciding';
import { Refusal } from '../../core/refusal';
import { requireQuietGit, runPostCommitHook } from '../../git/commit';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { recordSealed, sealDecisions } from '../../store/item-writer';
import { withChangesLock, withLock } from '../../store/lock';
import { personsCheckout } from '../../store/place';
import type { Person } from '../../store/seals';
import type { Carried } from '../change/on-branch';
import { changeToLand, noteTrouble, readWork, updateWork, type Work } from '../change/work';
import { endTry } from '../pool/trying';
import { changeBoard, changeWork } from '../transaction';
import { type Candidate, candidateOf, LandingRefusal } from './candidate';
import { checkCandidate, whyChecksRefuse } from './checks';
import { commitCandidate } from './committing';
import { confirmation } from './confirmation';
import { filesToFollow, performLanding } from './finishing';

export interface Wishes {
  message?: string;
  /** The doubts that the person has been shown. Any other still stops the landing. */
  anyway?: readonly Doubt[];
}

/** What the person decides by landing this. An item that is done already needs a word only for another change. */
async function decisionFor({ place, item, work }: Candidate, landed: Change): Promise<Decision | undefined> {
  const { status, trail } = item.history.state;
  const own = changeToLand(item, work);
  // A change that the person has committed by hand adds nothing to the tip.
  const added = landed.base === landed.head ? undefined : landed;
  const named = added ?? own;
  const confirmed = named && (await confirmation(place, item, own ?? named, named));
  if (status !== 'done') return { type: 'moved', data: { to: 'done', ...confirmed } };
  if (!added || !confirmed || namesChange(lastConfirmed(trail), confirmed.change.patch, confirmed.versions))
    return undefined;
  return { type: 'landed', data: confirmed };
}

/** Merges and checks, and notes on the card why it cannot land, if it cannot. A change that is `committed` is checked as it is. */
export async function landable(
  board: Board,
  item: Item,
  work: Work,
  how: Pick<Wishes, 'anyway'> & { again?: boolean; committed?: Carried },
): Promise<Candidate> {
  const note = (refusal?: LandingRefusal): Promise<unknown> =>
    withChangesLock(board, () => {
      const { change, trouble } = readWork(board, item.id);
      if (change?.head !== work.change?.head) return;
      if (refusal && JSON.stringify(refusal.reason) !== JSON.stringify(trouble?.wordedFrom))
        noteTrouble(board, item.id, 'land', refusal, refusal.needs);
      if (!refusal && trouble?.doing === 'land') updateWork(board, item.id, { trouble: undefined });
    });
  try {
    const waived = how.anyway?.includes('unproven');
    const candidate = await candidateOf(personsCheckout(board), item, work, how.committed);
    const refusal = await whyChecksRefuse(candidate, await checkCandidate(candidate, how.again && !waived));
    if (refusal && !(waived && refusal.code === 'unproven')) throw refusal;
    await note();
    return candidate;
  } catch (error) {
    if (error instanceof LandingRefusal) await note(error);
    throw error;
  }
}

export function requireAsked(item: Item, work: Work, { anyway }: Wishes): void {
  if (anyway?.includes('mixed') || !work.mixed.length || !changeToLand(item, work)) return;
  throw new Refusal({ kind: 'mixedLines', paths: work.mixed });
}

/** With a `person`, the commit holds their decision that the item is done. Gives the commit, if there was anything to commit. */
export async function land(
  board: Board,
  item: Item,
  work: Work,
  wishes: Wishes,
  person?: Person,
): Promise<string | undefined> {
  requireAsked(item, work, wishes);
  await requireQuietGit(personsCheckout(board));
  const candidate = await landable(board, item, work, { anyway: wishes.anyway, again: true });
  const { place, ref, tip } = candidate;
  const requireUnchanged = (): Item => {
    const now = requireItem(board, item.id);
    if (versionOf(now, board) === versionOf(item, board) && readWork(board, item.id).change?.head === work.change?.head)
      return now;
    throw new Refusal({ kind: 'changedWhileLanding', item: item.id });
  };
  const { commit, sealed } = await commitCandidate(candidate, wishes.message, async (landed) => {
    if (!person) return undefined;
    const decision = await decisionFor(candidate, landed);
    return decision && changeBoard(board, () => sealDecisions(board, requireUnchanged(), person, [decision]));
  });

  await changeWork(board, async () => {
    await withLock(board, async () => {
      const now = requireUnchanged();
      if (!commit && sealed && person)
        await recordSealed({ ...board, trustedKeys: [...board.trustedKeys, person.key] }, now, sealed);
    });
    if (!commit) return void updateWork(board, item.id, { landed: { at: new Date().toISOString() }, site: undefined });
    const advance = { ref, tip, commit, subject: item.file.title };
    const decision = sealed && person && { lines: sealed.lines, memorable: sealed.memorable, key: person.key };
    await performLanding(place, advance, async () => ({
      item: item.id,
      ...(await filesToFollow(candidate, advance)),
      decision,
    }));
    await endTry(board, item.id);
  });
  if (commit) await runPostCommitHook(place);
  return commit;
}
