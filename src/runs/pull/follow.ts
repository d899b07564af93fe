// Keeps the board in step with the branches of pull requests: which items are read from them, and which have been merged.
import { branchFor } from '../../core/elsewhere';
import { readLog } from '../../core/log/lines';
import { headOf } from '../../git/objects';
import { type Away, awayOf, aways, copyOf, forgetAway, linesBeyond, logIn, logInCheckout } from '../../store/away';
import type { Board } from '../../store/board';
import { logError } from '../../store/error-log';
import { namesIn } from '../../store/files';
import { loadItem } from '../../store/item';
import { localPath } from '../../store/local-state';
import { withChangesLock, withLock } from '../../store/lock';
import { atHome } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import { lookElsewhere } from '../branches/look';
import { readWork } from '../change/work';
import { followChange } from './adopting';
import { carriedInHistory, lastReportIn } from './carried';
import { type Copy, copyFolders } from './folders';
import { digestOfRefs, followed, isFollowed, isStill, type Mark, marksNow } from './followed';
import { branchesByName, furthest, itemBranches, itemsNamedBy, type ItemTip, tipsByItem } from './tips';

/** Whether an item is read from its branch. Nothing, where that branch has no more to say. */
async function stateFor(
  home: Board,
  item: string,
  tip: ItemTip,
  askHead: () => string | null,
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
  const head = askHead();
  if (head && (await carriedInHistory(home, item, head, reported, patches))) return undefined;
  return known?.state === 'home' ? 'home' : 'shown';
}

/** Gives the copy that is to be made. */
async function followItem(
  home: Board,
  item: string,
  tips: readonly ItemTip[],
  askHead: () => string | null,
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
  const state = tip && branchOf(home.root) !== branchFor(item) && (await stateFor(home, item, tip, askHead));
  const { report, branch } = readWork(home, item);
  const own = Boolean(branch && !report?.fetched);
  if (!state) return void (known && (await withLock(home, () => forgetAway(home, item))));
  // Only the clone's own items are likely to come home, for which the copy has to know what is committed here.
  const isCurrent = !own && known?.commit === tip.commit && known.state === state && !known.own;
  return isCurrent ? undefined : { item, commit: tip.commit, state, own };
}

/** Follows the items of these marks, and notes in each what its outcome rests on. */
async function followItems(board: Board, due: readonly Mark[]): Promise<void> {
  const home = atHome(board);
  const ids = due.map(({ item }) => item);
  const [tips, head] = await Promise.all([tipsByItem(home, ids), headOf(home)]);
  const noted =
    (mark: Mark) =>
    (error: unknown): void => {
      mark.rest = '';
      logError(board, `following the branch of ${mark.item}`, error);
    };
  const copies = new Map<Mark, Copy>();
  for (const mark of due) {
    let restsOnHead = readWork(home, mark.item).branch !== undefined;
    const askHead = (): string | null => {
      restsOnHead = true;
      return head;
    };
    const copy = await followItem(home, mark.item, tips.get(mark.item) ?? [], askHead).catch(noted(mark));
    if (copy) copies.set(mark, copy);
    if (!restsOnHead) mark.head = undefined;
  }
  await copyFolders(home, [...copies.values()], head);
  for (const mark of due) {
    const [away, { branch }] = [aways.read(home, mark.item), readWork(home, mark.item)];
    mark.state = away?.state;
    if (copies.has(mark) && copies.get(mark)?.commit !== away?.commit) mark.rest = '';
    const item = branch && branch.at !== 'merged' && loadItem(home, mark.item);
    if (item) await followChange(board, item).catch(noted(mark));
  }
}

/** Gives the marks of all items that have a branch, or are away. */
async function followMoved(board: Board): Promise<Mark[]> {
  const home = atHome(board);
  const [markOf, byName, before] = [marksNow(home), branchesByName(home), followed.read(board)?.marks ?? []];
  const states = new Map(aways.all(home).map(({ item, state }) => [item, state]));
  const kept = before.filter((mark) => isStill(mark, { ...markOf(mark.item), state: states.get(mark.item) }));
  const keptNames = new Set(kept.map(({ item }) => branchFor(item)));
  const moved = [...byName.keys()].filter((name) => !keptNames.has(name));
  const ids = new Set([...before.map(({ item }) => item), ...states.keys(), ...(await itemsNamedBy(home, moved))]);
  for (const { item } of kept) ids.delete(item);
  const due = [...ids].map(markOf);
  if (due.length) await followItems(board, due);
  return [...kept, ...due.filter(({ item, state }) => state || byName.has(branchFor(item)))];
}

/**
 * Looks at the other branches. Git runs if a ref has moved, so never call it under the board's lock. Trouble with one
 * branch is logged, and stops nothing.
 */
export async function followBranches(board: Board): Promise<void> {
  await lookElsewhere(board);
  if (!itemBranches(board).length && !namesIn(localPath(board, 'away')).length) return;
  if (board.problem || isFollowed(atHome(board))) return;
  await withChangesLock(board, async () =>
    followed.write(board, { refs: digestOfRefs(board), marks: await followMoved(board) }),
  ).catch((error: unknown) => logError(board, 'following branches', error));
}
