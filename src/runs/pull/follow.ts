// Keeps the board in step with the branches of pull requests: which items are read from them, and which have been merged.
import path from 'node:path';
import { branchFor } from '../../core/elsewhere';
import { sha256 } from '../../core/hash';
import { LOG_FILE } from '../../core/item-files';
import { readLog } from '../../core/log/lines';
import { headOf } from '../../git/objects';
import { type Away, awayOf, aways, copyOf, forgetAway, linesBeyond, logIn, logInCheckout } from '../../store/away';
import type { Board } from '../../store/board';
import { boardFolder } from '../../store/board-files';
import { recallBranches } from '../../store/elsewhere';
import { logError } from '../../store/error-log';
import { namesIn, stamp, statIfPresent } from '../../store/files';
import { loadItem } from '../../store/item';
import { localPath, Records } from '../../store/local-state';
import { withChangesLock, withLock } from '../../store/lock';
import { atHome } from '../../store/place';
import { branchOf } from '../../store/worktrees';
import { lookElsewhere } from '../branches/look';
import { readWork, works } from '../change/work';
import { followChange } from './adopting';
import { carriedInHistory, lastReportIn } from './carried';
import { type Copy, copyFolders } from './folders';
import {
  branchesByName,
  furthest,
  itemBranches,
  itemsNamedBy,
  type ItemTip,
  localRefFor,
  tipsByItem,
  tipsOf,
} from './tips';

export interface Followed {
  /** Of all the branches, and of the checked-out one. */
  digest: string;
  /** Each item, a digest of all that decided where it is read from, and that decision. */
  marks: [item: string, mark: string, state: Away['state'] | ''][];
}

export const followed = new Records<Followed>('followed');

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

/** An item's marks, without and with the checked-out commit, which moves all the time and bears on few items. */
function marksOf(home: Board): (item: string) => [apart: string, withHead: string] {
  const { here, trust, tips } = recallBranches(home).memory ?? {};
  const [byName, items] = [branchesByName(home), boardFolder(home, 'items')];
  const digestOf = (...facts: unknown[]): string => sha256(JSON.stringify(facts)).slice(0, 16);
  const head = digestOf(here, tips?.[here?.ref ?? '']);
  return (item) => {
    const files = [path.join(items, item, LOG_FILE), works.file(home, item)].map((file) => stamp(statIfPresent(file)));
    const apart = digestOf(byName.get(branchFor(item)), here?.ref === localRefFor(item), trust, files);
    return [apart, apart + head];
  };
}

/** Gives each item's mark. One that fails has an empty mark, and so is tried again. */
async function followItems(board: Board, ids: readonly string[]): Promise<Map<string, string>> {
  const home = atHome(board);
  const markOf = marksOf(home);
  const due = new Map(ids.map((id) => [id, markOf(id)]));
  const [tips, head] = await Promise.all([tipsByItem(home, [...due.keys()]), headOf(home)]);
  const marks = new Map<string, string>();
  const noted =
    (id: string) =>
    (error: unknown): void => {
      marks.set(id, '');
      logError(board, `following the branch of ${id}`, error);
    };
  const copies: Copy[] = [];
  for (const [id, [apart, withHead]] of due) {
    marks.set(id, readWork(home, id).branch ? withHead : apart);
    const askHead = (): string | null => {
      marks.set(id, withHead);
      return head;
    };
    const copy = await followItem(home, id, tips.get(id) ?? [], askHead).catch(noted(id));
    if (copy) copies.push(copy);
  }
  await copyFolders(home, copies, head);
  for (const { item, commit } of copies) if (aways.read(home, item)?.commit !== commit) marks.set(item, '');
  for (const id of due.keys()) {
    const { branch } = readWork(home, id);
    const item = branch && branch.at !== 'merged' && loadItem(home, id);
    if (item) await followChange(board, item).catch(noted(id));
  }
  return marks;
}

/** Reads only the branches of items for which something has changed. */
async function followMoved(board: Board): Promise<Followed['marks']> {
  const home = atHome(board);
  const [markOf, byName, before] = [marksOf(home), branchesByName(home), followed.read(board)?.marks ?? []];
  const away = new Map(aways.all(home).map(({ item, state }) => [item, state]));
  const kept = before.filter(([item, mark, state]) => markOf(item).includes(mark) && state === (away.get(item) ?? ''));
  const keptIds = new Set(kept.map(([item]) => item));
  const keptNames = new Set([...keptIds].map(branchFor));
  const named = await itemsNamedBy(
    home,
    [...byName.keys()].filter((name) => !keptNames.has(name)),
  );
  const due = [...before.map(([item]) => item), ...away.keys(), ...named].filter((id) => !keptIds.has(id));
  const fresh = [...(due.length ? await followItems(board, due) : [])].flatMap(([item, mark]): Followed['marks'] => {
    const state = aways.read(home, item)?.state ?? '';
    return state || byName.has(branchFor(item)) ? [[item, mark, state]] : [];
  });
  return [...kept, ...fresh];
}

/**
 * Looks at the other branches. Git runs if a ref has moved, so never call it under the board's lock. Trouble with one
 * branch is logged, and stops nothing.
 */
export async function followBranches(board: Board): Promise<void> {
  await lookElsewhere(board);
  if (!itemBranches(board).length && !namesIn(localPath(board, 'away')).length) return;
  const digestNow = (): string => {
    const { here, trust } = recallBranches(board).memory ?? {};
    return sha256(JSON.stringify([itemBranches(board), here, tipsOf(board)[here?.ref ?? ''], trust]));
  };
  if (followed.read(board)?.digest === digestNow() || board.problem) return;
  await withChangesLock(board, async () =>
    followed.write(board, { digest: digestNow(), marks: await followMoved(board) }),
  ).catch((error: unknown) => logError(board, 'following branches', error));
}
