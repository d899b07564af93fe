// A squash or a rebase leaves the branch of a merged pull request with commits that no other has, though all its work is in.
import type { Item } from '../../core/item';
import { readLog } from '../../core/log/lines';
import { linesBeyond } from '../../store/away';
import type { Place } from '../../store/place';
import { carriedInHistory, carriedOnBranch, lastReportIn } from './carried';
import { type ItemTip, localRefFor, mainLines, requireNothingLost, tipsByItem } from './tips';

/** Whether the item has all of that branch's events, and the history of `commit` has its code. */
export async function isSpent(place: Place, { id, texts }: Item, tip: ItemTip, commit: string): Promise<boolean> {
  const reported = lastReportIn([...readLog(tip.log).entries.values()]);
  if (!reported || linesBeyond(tip.log, texts.log ?? '').length) return false;
  const held = await carriedOnBranch(place, id, tip.commit, { patches: [], mainLines: await mainLines(place) });
  const merged = held && (await carriedInHistory(place, id, commit, reported, [held.patch]));
  return merged !== undefined && merged.patch === held?.patch;
}

/** The tip of the local branch, which is to go on from `commit`. Nothing of the person's is lost by that. */
export async function tipToReplace(place: Place, item: Item, commit: string): Promise<string | null> {
  try {
    return (await requireNothingLost(place, item.id, commit)) ?? null;
  } catch (error) {
    const local = (await tipsByItem(place, [item.id])).get(item.id)?.find(({ ref }) => ref === localRefFor(item.id));
    if (local && (await isSpent(place, item, local, commit))) return local.commit;
    throw error;
  }
}
