// Gets a tree of the pool ready for a run that works apart.
import { Refusal } from '../../core/refusal';
import { mergeOnto } from '../../git/merge';
import { headOf } from '../../git/objects';
import { outputFiles, newOutputName } from '../../proof/evidence';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { implementerIn } from '../../store/leases';
import { isAlive, withLock } from '../../store/lock';
import { inWorktree, personsCheckout } from '../../store/place';
import { isOut } from '../change/on-branch';
import { readWork, type Work } from '../change/work';
import { progressOf, startJob, waitForJob } from '../jobs/job';
import { type Job, jobOf } from '../jobs/records';
import { beneathOf, footingFor, waitsForWorker, withAllBeneath } from '../stack/beneath';
import { groundOf, ignoreConflictBeneath } from '../stack/ground';
import { fillTree } from './filling';
import { carrySettings } from './host-settings';
import { allSlots, borrowerOf, slotOf, updateSlot, withTree } from './pool';
import { fillForUnconfinedSetup, needsSetup, runSetup, setupCommand } from './setup';

export interface Patience {
  programs: string;
  longestWaitSeconds?: number;
  signal?: AbortSignal;
  sandbox?: string[];
}

/** What the item stands on today, and its files with the item's earlier work where that merges. */
async function groundWithChange(
  board: Board,
  item: string,
): Promise<{ commit: string | null; files: string; merged: boolean }> {
  const { commit, tree } = await groundOf(board, item, footingFor(board, requireItem(board, item)));
  const { change, landed } = readWork(board, item);
  const merged = change && !landed ? await mergeOnto(board, change, tree) : undefined;
  return merged && !merged.conflicts.length
    ? { commit, files: merged.tree, merged: true }
    : { commit, files: tree, merged: false };
}

/** The same for a change that the person wants to see run. Where it does not merge, it is as it was made. */
export async function changeToRun(board: Board, work: Work): Promise<{ commit: string | null; files?: string }> {
  const today =
    isOut(work) || waitsForWorker(beneathOf(board, work))
      ? undefined
      : await groundWithChange(board, work.item).catch(ignoreConflictBeneath);
  return today?.merged ? today : asMade(board, work);
}

async function asMade(board: Board, { on, change }: Work): Promise<{ commit: string | null; files?: string }> {
  return { commit: on ?? (await headOf(personsCheckout(board))), files: change?.head };
}

function hasConfinedCode(board: Board, item: string): boolean {
  const beneath = withAllBeneath(board, footingFor(board, requireItem(board, item)), item);
  return [item, ...beneath.map(({ id }) => id)].some((id) => readWork(board, id).sandboxed);
}

/** A setup may take longer than a host waits for a tool, so it goes on by itself, and the next call finds it. */
export async function withReadyTree<Result>(
  board: Board,
  item: string,
  patience: Patience,
  use: (tree: Board) => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + (patience.longestWaitSeconds ?? Infinity) * 1000;
  async function wait(job: Job): Promise<void> {
    if (await waitForJob(board, job, (deadline - Date.now()) / 1000, patience.signal)) return;
    throw new Refusal({ kind: 'treePreparing', item, lastLine: progressOf(board, job).lastLine });
  }
  const running = jobOf(board, item);
  if (running) await wait(running);
  return withTree(board, async (tree) => {
    const { commit, files } = await groundWithChange(board, item);
    if (patience.sandbox) await fillTree(tree, commit, files);
    // A setup runs the code's own scripts. The claim brings the rest, and its first test sets that up.
    else if (hasConfinedCode(board, item)) await fillForUnconfinedSetup(tree, await headOf(personsCheckout(board)));
    else await fillForUnconfinedSetup(tree, commit, files);
    if (!setupCommand(tree) && !patience.sandbox) {
      await runSetup(tree, {
        signal: patience.signal ?? new AbortController().signal,
        outputFile: outputFiles(board, newOutputName()).text,
      });
    } else if (await needsSetup(tree)) {
      const wanted = { kind: 'setup', item, worktree: tree.worktree, sandbox: patience.sandbox } as const;
      await wait(await withLock(board, () => startJob(board, patience.programs, wanted)));
    }
    return use(tree);
  });
}

/** A tree for one worker of the queue, which its claim then finds. A verifier's holds the change, and needs no setup. */
export function withWorkersTree<Result>(
  board: Board,
  { item, kind }: { item: string; kind: 'implement' | 'verify' },
  patience: Patience,
  work: (tree: Board) => Promise<Result>,
): Promise<Result> {
  const lend = async (tree: Board): Promise<Result> => {
    updateSlot(tree, { holder: { pid: process.pid, lentFor: item } });
    await carrySettings(tree, board);
    return work(tree);
  };
  if (kind === 'implement') return withReadyTree(board, item, patience, lend);
  return withTree(board, async (tree) => {
    const { commit, files } = await asMade(board, readWork(board, item));
    await fillTree(tree, commit, files);
    return lend(tree);
  });
}

/** The worker's tree in which the caller stands, or else the one that waits for `item`. */
export function lentTree(place: Board, item?: string): Board | undefined {
  const lent = allSlots(place).flatMap((slot) => {
    const [{ worktree }, borrower] = [slot, borrowerOf(slot)];
    return borrower?.lentFor && isAlive(borrower.pid) && !implementerIn(place, worktree)
      ? { worktree, item: borrower.lentFor }
      : [];
  });
  const found = lent.find(({ worktree }) => worktree === place.worktree) ?? lent.find((one) => one.item === item);
  return found && inWorktree(place, found.worktree);
}

export function isLentFor(place: Board, item: string): boolean {
  return borrowerOf(slotOf(place))?.lentFor === item;
}
