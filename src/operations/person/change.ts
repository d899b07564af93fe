// Where a change that has not landed lies, as the person chooses.
import type { Item } from '../../core/item';
import { Refusal } from '../../core/refusal';
import { keepTrees } from '../../git/refs';
import { putIn, takeOut } from '../../runs/change/moving';
import { workOf } from '../../runs/change/renamed';
import { newWork, updateWork, type Work, works } from '../../runs/change/work';
import { changeBoard, changeWork } from '../../runs/transaction';
import { bringHome } from '../../store/away';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { implementerIn, leasesIn } from '../../store/leases';
import { personsCheckout } from '../../store/place';

export { removeFreeTrees } from '../../runs/pool/pool';

export type ChangeAction = 'set-aside' | 'bring-back' | 'leave' | 'discard';

export async function idleWork(board: Board, id: string): Promise<Work> {
  const work = await workOf(board, requireItem(board, id));
  if (leasesIn(board, 'live').some((lease) => lease.item === work.item && lease.contract))
    throw new Refusal({ kind: 'stillChanging', item: work.item });
  if (!work.change || work.landed) throw new Refusal({ kind: 'nothingToLand', item: work.item });
  return work;
}

function requireNoRunIn(board: Board, worktree: string | undefined): void {
  const running = worktree === undefined ? undefined : implementerIn(board, worktree);
  if (running) throw new Refusal({ kind: 'filesInUse', item: running.item });
}

/** The item is then worked on and landed as any other, and its branch stays as it is. Its code comes with a claim or a landing. */
async function bringFromBranch(board: Board, item: Item): Promise<void> {
  const { branch } = await workOf(board, item);
  if (branch) updateWork(board, item.id, { branch: { ...branch, broughtIn: true } });
  await changeBoard(board, () => bringHome(board, item.id));
  await workOf(board, requireItem(board, item.id));
}

/** Being asked, it also moves the files that may hold the person's own work. `leave` and `discard` move nothing. */
export function moveChange(board: Board, id: string, action: ChangeAction): Promise<void> {
  return changeWork(board, async () => {
    if (action === 'leave')
      return void updateWork(board, requireItem(board, id).id, { stays: true, trouble: undefined });
    const item = requireItem(board, id);
    if (action === 'bring-back' && item.away) return bringFromBranch(board, item);
    const work = await idleWork(board, id);
    const place = personsCheckout(board);
    if (action === 'discard') {
      await keepTrees(board, work.item, 'discarded', Object.values(work.change ?? {}), 'after');
      return works.write(board, newWork(work.item));
    }
    requireNoRunIn(board, action === 'set-aside' ? work.site?.worktree : place.worktree);
    if (action === 'bring-back') return void (await putIn(place, { ...work, stays: false }));
    const { site } = await takeOut(board, { ...work, stays: false }, 'asked');
    if (site) throw new Refusal({ kind: 'linesEditedSince', paths: site.paths });
  });
}
