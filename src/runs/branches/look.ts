// Brings the clone's memory of other branches up to date.
//
// Each tree of the board is compared with the checked-out one, once, when a branch first points at it. So every finish
// on any branch is either in the checked-out commit or remembered. When that commit changes, the one before it is read
// as one more branch, which keeps this true. Unmoved trees are compared again only to find another home for a finish
// whose branch has lost it.
import { betterRef, type KnownFinish } from '../../core/elsewhere';
import { sha256 } from '../../core/hash';
import { readLog } from '../../core/log/lines';
import { branchTips, differingFolders, itemTrees } from '../../git/branches';
import { type Board, trustKey } from '../../store/board';
import { branchMemories, type BranchMemory, recallBranches, type Tip } from '../../store/elsewhere';
import { logError } from '../../store/error-log';
import { DAY_MS } from '../../store/local-state';
import { withBranchesLock } from '../../store/lock';
import { atHome } from '../../store/place';
import { markRefs, refsStandStill } from '../../store/refs-mark';
import { branchOf } from '../../store/worktrees';
import { distinctFolders, logsIn, readFinishes } from './reading';

type Refs = Pick<BranchMemory, 'here' | 'tips'>;

const GONE_KEPT_MS = 90 * DAY_MS;
const MOST_FINISHES = 20_000;
const NOTHING: Omit<BranchMemory, 'mark'> = { trust: '', here: { ref: '', items: '' }, tips: {}, finishes: [] };

const keyOf = ({ item, event }: KnownFinish): string => `${event} ${item}`;
const trustOf = (board: Board): string => sha256(JSON.stringify(trustKey(board)));

async function readRefs(home: Board, before: Refs): Promise<Refs> {
  const branch = branchOf(home.root);
  const ref = branch && `refs/heads/${branch}`;
  const commits = await branchTips(home);
  const head = commits.get(ref) ?? 'HEAD';
  const known = new Map(Object.values(before.tips));
  const unknown = [...commits.values(), head].filter((commit) => !known.has(commit));
  const found = await itemTrees(home, commits.size || !ref ? unknown : []);
  const itemsIn = (commit: string): string => known.get(commit) ?? found.get(commit) ?? '';
  const tips = Object.fromEntries(
    [...commits].map(([name, commit]): [string, Tip] => [name, [commit, itemsIn(commit)]]),
  );
  return { here: { ref, items: itemsIn(head) }, tips };
}

/** The refs of each tree but the checked-out one. */
function byTree({ here, tips }: Refs, wanted: (ref: string) => boolean = () => true): Map<string, string[]> {
  const trees = new Map<string, string[]>();
  for (const [ref, [, items]] of Object.entries(tips))
    if (items && items !== here.items && wanted(ref)) trees.set(items, [...(trees.get(items) ?? []), ref]);
  return trees;
}

function learn(known: Map<string, KnownFinish>, found: readonly KnownFinish[]): void {
  for (const finish of found) {
    const old = known.get(keyOf(finish)) ?? finish;
    const isFurther = (finish.progress - old.progress || Number(old.stands) - Number(finish.stands)) > 0;
    const ref = old.goneAt ? finish.ref : betterRef(finish.item, old.ref, finish.ref);
    known.set(keyOf(finish), { ...(isFurther ? finish : old), ref, goneAt: undefined });
  }
}

async function finishesOn(
  home: Board,
  now: Refs,
  items?: ReadonlySet<string>,
  moved?: (ref: string) => boolean,
): Promise<KnownFinish[]> {
  const trees = byTree(now, moved);
  const pairs = [...trees.keys()].map((tree) => ({ base: now.here.items, tree }));
  const differing = await differingFolders(home, pairs);
  const folders = distinctFolders(
    [...trees].map(([tree, refs]) => [
      refs,
      (differing.get(tree) ?? []).filter(({ item }) => items?.has(item) ?? true),
    ]),
  );
  return readFinishes(home, folders, await logsIn(home, folders));
}

/** Forgets the finishes that the checked-out commit has gained, and gives those that it has lost. */
async function followCheckout(
  home: Board,
  known: Map<string, KnownFinish>,
  before: Refs['here'],
  now: Refs['here'],
): Promise<KnownFinish[]> {
  if (before.items === now.items) return [];
  const pairs = [
    { base: now.items, tree: before.items },
    { base: before.items, tree: known.size ? now.items : '' },
  ].filter(({ tree }) => tree);
  // Git may have pruned the commit that was checked out before.
  const differing = await differingFolders(home, pairs).catch(() => undefined);
  const remembered = new Set([...known.values()].map(({ item }) => item));
  const arrived = differing?.get(now.items)?.filter(({ item }) => remembered.has(item)) ?? [];
  const left = distinctFolders([[[before.ref], differing?.get(before.items) ?? []]]);
  const logIn = await logsIn(home, [...arrived, ...left]);
  for (const { item, folder } of arrived)
    for (const event of readLog(logIn(folder)).entries.keys()) known.delete(`${event} ${item}`);
  return readFinishes(home, left, logIn);
}

async function finishesNow(home: Board, before: typeof NOTHING, now: Refs): Promise<KnownFinish[]> {
  const time = Date.now();
  const rejudged = before.trust !== trustOf(home);
  const moved = (ref: string): boolean => rejudged || before.tips[ref]?.[1] !== now.tips[ref]?.[1];
  // A finish on a branch that has moved counts as gone until it is found again.
  const known = new Map(
    before.finishes.map((finish) => {
      const doubted = { ...finish, goneAt: time, progress: rejudged ? -1 : finish.progress };
      return [keyOf(finish), !finish.goneAt && moved(finish.ref) ? doubted : finish];
    }),
  );
  const lost = await followCheckout(home, known, before.here, now.here);
  // What the person takes off their own branch, as by a reset, is not elsewhere unless another branch has it.
  if (before.here.ref && before.here.ref !== now.here.ref)
    for (const finish of lost) known.set(keyOf(finish), known.get(keyOf(finish)) ?? { ...finish, goneAt: time });
  learn(known, await finishesOn(home, now, undefined, moved));
  const homeless = [...lost, ...[...known.values()].filter(({ goneAt }) => goneAt === time)];
  if (homeless.length)
    learn(known, await finishesOn(home, now, new Set(homeless.map(({ item }) => item)), (ref) => !moved(ref)));
  return [...known.values()]
    .filter(({ goneAt = time }) => time - goneAt < GONE_KEPT_MS)
    .sort((a, b) => (b.goneAt ?? time + 1) - (a.goneAt ?? time + 1) || b.at.localeCompare(a.at))
    .slice(0, MOST_FINISHES);
}

function isCurrent(board: Board): boolean {
  const { memory } = recallBranches(board);
  return memory?.trust === trustOf(board) && refsStandStill(board, memory.mark);
}

/**
 * Git runs only if a ref has moved, so never call it under the board's lock.
 * Where git fails, the board goes on with what it remembers.
 */
export async function lookElsewhere(board: Board): Promise<void> {
  if (isCurrent(board)) return;
  const home = atHome(board);
  try {
    await withBranchesLock(board, async () => {
      if (isCurrent(board)) return;
      const before = recallBranches(board).memory;
      const mark = markRefs(board);
      const now = await readRefs(home, before ?? NOTHING);
      const memory = { mark, trust: trustOf(board), ...now, finishes: await finishesNow(home, before ?? NOTHING, now) };
      if (JSON.stringify(memory) !== JSON.stringify(before)) branchMemories.write(board, memory);
    });
  } catch (error) {
    logError(board, 'reading other branches', error);
  }
}
