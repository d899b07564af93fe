// Keeps the board in step with the branches of pull requests: which items are read from them, and which have been merged.
import { branchFor } from '../../core/elsewhere';
import { sha256 } from '../../core/hash';
import { readLog } from '../../core/log/lines';
import { headOf } from '../../git/objects';
import { type Away, awayOf, aways, copyOf, forgetAway, linesBeyond, logIn, logInCheckout } from '../../store/away';
import type { Board } from '../../store/board';
import { recallBranches } from '../../store/elsewhere';
import { logError } from '../../store/error-log';
import { namesIn } from '../../store/files';
import { loadItem } from '../../store/item';
import { localPath, Records } from '../../store/local-state';
import { withChangesLock, withLock } from '../../store/lock';
import { atHome } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import { lookElsewhere } from '../branches/look';
import { readWork } from '../change/work';
import { followChange } from './adopting';
import { carriedInHistory, lastReportIn } from './carried';
import { type Copy, copyFolders } from './folders';
import { furthest, itemBranches, type ItemTip, tipsByItem, tipsOf } from './tips';

/** A digest of the branches as they were last followed. */
export const followed = new Records<string>('followed');

/** Whether an item is read from its branch. Nothing, where that branch has no more to say. */
async function stateFor(
  home: Board,
  item: string,
  tip: ItemTip,
  head: string | null,
): Promise<Away['state'] | undefined> {
  const [known, here] = [aways.read(home, item), logInCheckout(home, item)];
  const isAhead = linesBeyond(tip.log, here).length > 0;
  if (linesBeyond(here, tip.log).length) return isAhead && readWork(home, item).branch ? 'home' : undefined;
  const events = [...readLog(tip.log).entries.values()];
  const [reported, last] = [lastReportIn(events), events.at(-1)];
  const isDone = last?.type === 'moved' && last.data.to === 'done';
  // A branch that was left lying does not bring back an item that has been deleted since.
  if (!reported || (isDone && (!isAhead || !(here || known)))) return undefined;
  if (isAhead) return 'shown';
  const patches = [reported.data.change?.patch ?? '', readWork(home, item).branch?.carried.patch ?? ''];
  if (head && (await carriedInHistory(home, item, head, reported, patches))) return undefined;
  return known?.state === 'home' ? 'home' : 'shown';
}

/** Gives the copy that is to be made. */
async function followItem(
  home: Board,
  item: string,
  tips: readonly ItemTip[],
  head: string | null,
): Promise<Copy | undefined> {
  const known = aways.read(home, item);
  const tip = await furthest(home, tips);
  // What this clone has put on a branch is not lost with that branch.
  const kept = known?.own && known.state !== 'home' ? logIn(copyOf(home, known)) : '';
  const isLost = linesBeyond(kept, `${tip?.log ?? ''}\n${logInCheckout(home, item)}`).length > 0;
  if (known && isLost)
    return void (await withLock(
      home,
      () => awayOf(home, item) && aways.write(home, { ...known, state: 'gone' }, item),
    ));
  const state = tip && branchOf(home.root) !== branchFor(item) && (await stateFor(home, item, tip, head));
  const { report, branch } = readWork(home, item);
  const own = Boolean(branch && !report?.fetched);
  if (!state) return void (known && (await withLock(home, () => forgetAway(home, item))));
  // Only the clone's own items are likely to come home, for which the copy has to know what is committed here.
  const isCurrent = !own && known?.commit === tip.commit && known.state === state && !known.own;
  return isCurrent ? undefined : { item, commit: tip.commit, state, own };
}

/**
 * Looks at the other branches. Git runs if a ref has moved, so never call it under the board's lock. Trouble with one
 * branch is logged, and stops nothing.
 */
export async function followBranches(board: Board): Promise<void> {
  await lookElsewhere(board);
  const branches = itemBranches(board);
  if (!branches.length && !namesIn(localPath(board, 'away')).length) return;
  const { here, trust } = recallBranches(board).memory ?? {};
  const digest = sha256(JSON.stringify([branches, here, tipsOf(board)[here?.ref ?? ''], trust]));
  if (followed.read(board) === digest || board.problem) return;
  const home = atHome(board);
  const follow = async (): Promise<void> => {
    const [tips, head] = await Promise.all([tipsByItem(home), headOf(home)]);
    const ids = new Set([...aways.all(home).map(({ item }) => item), ...tips.keys()]);
    const noted =
      (id: string) =>
      (error: unknown): undefined =>
        void logError(board, `following the branch of ${id}`, error);
    const copies: (Copy | undefined)[] = [];
    for (const id of ids) copies.push(await followItem(home, id, tips.get(id) ?? [], head).catch(noted(id)));
    await copyFolders(
      home,
      copies.filter((copy) => copy !== undefined),
      head,
    );
    for (const id of ids) {
      const { branch } = readWork(home, id);
      const item = branch && branch.at !== 'merged' && loadItem(home, id);
      if (item) await followChange(board, item).catch(noted(id));
    }
    followed.write(board, digest);
  };
  await withChangesLock(board, follow).catch((error: unknown) => logError(board, 'following branches', error));
}
