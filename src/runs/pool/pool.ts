// The pool: a few git worktrees outside the project's folder, where no test runner or watcher finds them. They are used
// again and again, so that their dependencies stay installed. A tree is taken while a run, a job or a living process has
// it, or while the person tries a change in it. Nothing of value is ever only in a free tree.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { sha256 } from '../../core/hash';
import { orNothing } from '../../core/or-nothing';
import { Refusal } from '../../core/refusal';
import { commitOf, treeOf } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git } from '../../git/run';
import type { Board } from '../../store/board';
import { jobsOf, liveDispatchers } from '../../store/dispatchers';
import { modifiedMs, namesIn } from '../../store/files';
import { leasesIn } from '../../store/leases';
import { DAY_MS, type Local, Records } from '../../store/local-state';
import { isAlive, withChangesLock } from '../../store/lock';
import { atHome, inWorktree, type Place, POOLED } from '../../store/place';
import { realPath } from '../../store/real-path';
import { branchOf, worktreeAt } from '../../store/worktrees';
import { runningJobs } from '../jobs/records';

/** A process that has a tree for now. */
interface Borrower {
  pid: number;
  /** The item whose worker a scheduler has started there. */
  lentFor?: string;
}

export interface Slot {
  slot: number;
  worktree: string;
  holder?: Borrower | { trying: string; from: string };
  /** Marks of the commands and of the dependency files with which `setup` last succeeded here. */
  prepared?: { commands: string; files: string };
  /** A mark of the dependency files that its last use began with. */
  filledWith?: string;
  /** A run has changed what is installed, so the next use installs afresh. */
  spoiled?: true;
  /** Code of an agent with a sandbox has run here, and may have changed what is installed. */
  confined?: true;
  /** What `setup` made, from the top. It outlives the cleaning between two uses. */
  installed: string[];
  /** Folders, from the top, that go first on Python's path. */
  pythonPath: string[];
  /** The project's commands fail here without all of the caller's environment variables. */
  needsEnvironment?: true;
  bytes?: number;
}

const slots = new Records<Slot>('pool');

const ORPHAN_DAYS = 30;
/** No hook of the person's is meant for the board's own bookkeeping. */
export const NO_HOOKS = { config: { 'core.hooksPath': path.join(os.devNull, 'none') } };

function poolsFolder(): string {
  const { GATEBOARD_TREES, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = path.join(os.homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  const cache = (process.platform === 'win32' ? LOCALAPPDATA : XDG_CACHE_HOME) || usual;
  return path.resolve(GATEBOARD_TREES || path.join(cache, 'gateboard', 'trees'));
}

export function allSlots(place: Local): Slot[] {
  return slots.all(place).sort((a, b) => a.slot - b.slot);
}

export function slotOf(place: Place): Slot | undefined {
  return allSlots(place).find(({ worktree }) => worktree === place.worktree);
}

export function borrowerOf(slot: Slot | undefined): Borrower | undefined {
  return slot?.holder && 'pid' in slot.holder ? slot.holder : undefined;
}

export function updateSlot(place: Place, update: Partial<Slot>): void {
  const slot = slotOf(place);
  if (slot) slots.write(place, { ...slot, ...update }, String(slot.slot));
}

export function isTaken(place: Place, { worktree, holder }: Slot): boolean {
  const users = [
    ...leasesIn(place, 'starting'),
    ...leasesIn(place, 'live'),
    ...leasesIn(place, 'saving'),
    ...runningJobs(place),
  ];
  const held = holder !== undefined && ('trying' in holder || isAlive(holder.pid));
  return (held && inWorktree(place, worktree) !== undefined) || users.some((user) => user.worktree === worktree);
}

/** The trees of projects that were deleted or moved long ago. */
function removeOrphans(): void {
  for (const pool of namesIn(poolsFolder()).map((name) => path.join(poolsFolder(), name))) {
    for (const tree of namesIn(pool)
      .filter((name) => name.startsWith(POOLED))
      .map((name) => path.join(pool, name))) {
      const gitDir = orNothing(() => worktreeAt(tree))?.gitDir;
      if (gitDir && !fs.existsSync(gitDir) && modifiedMs(tree) < Date.now() - ORPHAN_DAYS * DAY_MS)
        fs.rmSync(tree, { recursive: true, force: true });
    }
  }
}

async function addTree(board: Board, slot: number): Promise<Slot> {
  const home = atHome(board);
  const project = path.basename(topOf(home)).replace(/[^\w.-]+/g, '-');
  const name = `${project.slice(0, 30)}-${sha256(realPath(board.localDir)).slice(0, 8)}`;
  const folder = path.join(poolsFolder(), name, `${POOLED}${slot}`);
  removeOrphans();
  await fs.promises.rm(folder, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(folder), { recursive: true, mode: 0o700 });
  const start = await commitOf(home, await treeOf(home, null), null, 'empty');
  await git(topOf(home), ['worktree', 'add', '--force', '--force', '--detach', '--no-checkout', folder, start], {
    ...NO_HOOKS,
    finishes: true,
  });
  return { slot, worktree: worktreeAt(folder)?.name ?? '', installed: [], pythonPath: [] };
}

/** Each implementer has one, and its proof borrows another. One more is for Try it, or the checks before a landing. */
function mostTrees(board: Board): number {
  const verifying = liveDispatchers(board).find(
    ({ kinds }) => kinds.includes('verify') && !kinds.includes('implement'),
  );
  return 2 * jobsOf(board) + 1 + (verifying?.jobs ?? 0);
}

function reserve(board: Board): Promise<Board> {
  return withChangesLock(board, async () => {
    const all = allSlots(board);
    const free = all.filter((slot) => !isTaken(board, slot));
    const numbers = Array.from({ length: mostTrees(board) }, (_, at) => at + 1);
    const number = free[0]?.slot ?? numbers.find((one) => !all.some(({ slot }) => slot === one));
    if (number === undefined) throw new Refusal({ kind: 'poolFull', trees: all.length });
    const slot = free.find(({ worktree }) => inWorktree(board, worktree)) ?? (await addTree(board, number));
    slots.write(board, { ...slot, holder: { pid: process.pid } }, String(slot.slot));
    return inWorktree(board, slot.worktree)!;
  });
}

/** Lends a tree, which stays taken afterwards only if a run, a job or a try has come to hold it. */
export async function withTree<Result>(board: Board, use: (tree: Board) => Promise<Result>): Promise<Result> {
  const tree = await reserve(board);
  try {
    return await use(tree);
  } finally {
    if (borrowerOf(slotOf(tree))) updateSlot(tree, { holder: undefined });
  }
}

/** Gives the disk back. The next run makes a tree again. */
export function removeFreeTrees(board: Board): Promise<void> {
  return withChangesLock(board, async () => {
    for (const slot of allSlots(board).filter((one) => !isTaken(board, one))) {
      const tree = inWorktree(board, slot.worktree);
      if (tree) await git(board.root, ['worktree', 'remove', '--force', '--force', topOf(tree)]);
      slots.remove(board, String(slot.slot));
    }
  });
}

/** A process that was killed while the person's hooks ran in a tree leaves their branch checked out there. */
export function treesLeftOnBranch(board: Place): Place[] {
  const abandoned = allSlots(board).filter(({ holder }) => holder && 'pid' in holder && !isAlive(holder.pid));
  return abandoned
    .flatMap(({ worktree }) => inWorktree(board, worktree) ?? [])
    .filter(({ workDir }) => branchOf(workDir));
}

/** Needs the lock on changes. */
export async function freeBranches(board: Place): Promise<void> {
  for (const tree of treesLeftOnBranch(board)) {
    await git(topOf(tree), ['update-ref', '--no-deref', 'HEAD', 'HEAD'], NO_HOOKS);
    updateSlot(tree, { holder: undefined });
  }
}
