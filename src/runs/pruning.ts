// Keeps the local state from growing with the number of finished items. A change that has not landed is never pruned.
import fs from 'node:fs';
import path from 'node:path';
import { refName, refsOf, updateRefs } from '../git/refs';
import { outputFiles } from '../proof/evidence';
import { baselines } from '../store/baselines';
import type { Board } from '../store/board';
import { chatOfRun, chats, owners } from '../store/chats';
import { modifiedMs } from '../store/files';
import { loadItem } from '../store/item';
import { pruneJournal } from '../store/journal';
import { endedLease, endedLeases, leasesIn, liveLease } from '../store/leases';
import { DAY_MS, entriesOf, isPruningDue, type LocalKind, pruned, removeExpired } from '../store/local-state';
import { withChangesLock, withLock } from '../store/lock';
import { pruneMemory } from '../store/memory';
import { EDIT_LASTS_MS } from './change/authorship';
import { isCommittedByHand } from './change/committed-lines';
import { landedWorks, updateWork, type Work, works } from './change/work';
import { jobs } from './jobs/records';
import { outputsOf } from './proof/kept';
import { namesBeneath } from './stack/beneath';
import { isClosed } from '../core/states';

const LANDED_DAYS = 30;
/** So many of the newest landed changes stay, and so many of the newest entries of each kind that a run leaves. */
const NEWEST_KEPT = 50;
const RUNS_BETWEEN_PRUNINGS = 10;
/** The refs of work that was put aside on the way, which the landed commit does not hold. */
const ONLY_COPIES = ['discarded', 'tried', 'left'];

/** On another branch, or after a reset, an item is not done here although its change has landed. */
function isClosedHere(board: Board, id: string): boolean {
  const item = loadItem(board, id);
  return item !== undefined && !item.lostHistory && isClosed(item.history.state.status);
}

async function noteCommittedByHand(board: Board): Promise<void> {
  for (const work of works.all(board)) {
    const isDone = work.site && loadItem(board, work.item)?.history.state.status === 'done';
    if (isDone && (await isCommittedByHand(board, work)))
      updateWork(board, work.item, { landed: { at: new Date().toISOString() }, site: undefined });
  }
}

/** One that a waiting change was made on stays, since only its record says that it has landed. */
async function forgetLanded(board: Board): Promise<void> {
  const stoodOn = new Set(works.all(board).flatMap((work) => [work.item, ...work.builtOn, ...namesBeneath(work)]));
  const landed = landedWorks
    .all(board)
    .flatMap(({ item, landed: { at } = {} }) => (at && !stoodOn.has(item) ? { item, at } : []))
    .sort((a, b) => b.at.localeCompare(a.at))
    .map(({ item }) => item);
  const isExpired = (item: string): boolean => modifiedMs(works.file(board, item)) < Date.now() - LANDED_DAYS * DAY_MS;
  const due = landed.filter((item, newer) => isExpired(item) || (newer >= NEWEST_KEPT && isClosedHere(board, item)));
  if (!due.length) return;
  const spent = [...(await refsOf(board, due))].filter(
    ([item, refs]) => isExpired(item) || !ONLY_COPIES.some((name) => refs.has(name)),
  );
  await updateRefs(
    board,
    spent.flatMap(([item, refs]) => [...refs.keys()].map((name) => `delete ${refName(board, item, name)}`)),
  );
  for (const [item] of spent) landedWorks.remove(board, item);
}

function removeSpent(board: Board, kind: LocalKind, isSpent: (file: string, key: string) => boolean): void {
  const entries = entriesOf(board, kind).map((file) => ({ file, at: modifiedMs(file) }));
  for (const { file } of entries.sort((a, b) => b.at - a.at).slice(NEWEST_KEPT))
    if (isSpent(file, path.basename(file, '.json'))) fs.rmSync(file, { force: true });
}

/** What the runs, chats and approvals have left of the items that are closed, and whose change is not here any more. */
function forgetTraces(board: Board, left: readonly Work[]): void {
  const withChange = new Set(left.map(({ item }) => item));
  const isOver = (item: string | undefined): boolean =>
    item !== undefined && !withChange.has(item) && isClosedHere(board, item);
  const isForgotten = (run = ''): boolean => !liveLease(board, run) && !endedLease(board, run);
  removeSpent(board, 'endedRun', (file) => isOver(endedLeases.readFile(file)?.item));
  removeSpent(board, 'readPlan', (_, item) => isOver(item));
  for (const kind of ['owner', 'standing', 'logOfRun'] as const) removeSpent(board, kind, (_, run) => isForgotten(run));
  removeSpent(board, 'chat', (file) => {
    const chat = chats.readFile(file);
    return chat !== undefined && isForgotten(chat.run) && chat.implemented.every(isOver);
  });
  const outputs = new Set(
    filesOfOutputs(board, [...left.flatMap(outputsOf), ...jobs.all(board).map(({ output }) => output)]),
  );
  removeSpent(board, 'testOutput', (file) => !outputs.has(file));
}

function filesOfOutputs(board: Board, outputs: readonly string[]): string[] {
  return outputs.flatMap((output) => Object.values(outputFiles(board, output)));
}

/** Runs and commands read the journal from a little before their last look, and one may be taking its first just now. */
function journalReadFrom(board: Board, left: readonly Work[]): number {
  const looks = [...left.flatMap(({ live }) => live?.readUntil ?? []), ...baselines.all(board).map(({ at }) => at)];
  return Math.min(Date.now(), ...looks) - 2 * EDIT_LASTS_MS;
}

function prune(board: Board): Promise<void> {
  const noteDone = (): void => pruned.write(board, entriesOf(board, 'endedRun').length);
  return withChangesLock(board, async () => {
    // One that fails is not tried again at every command.
    noteDone();
    await noteCommittedByHand(board);
    await forgetLanded(board);
    const left = works.all(board);
    const ofRuns = leasesIn(board, 'live').flatMap(({ run }) => [
      owners.file(board, run),
      chats.file(board, chatOfRun(board, run)),
    ]);
    const outputs = left.flatMap(outputsOf);
    removeExpired(board, new Set([...ofRuns, ...filesOfOutputs(board, outputs)]));
    forgetTraces(board, [...left, ...landedWorks.all(board)]);
    pruneJournal(board, journalReadFrom(board, left));
    await withLock(board, () => pruneMemory(board));
    noteDone();
  });
}

export async function pruneDaily(board: Board): Promise<void> {
  if (isPruningDue(board)) await prune(board);
}

/** A busy day needs more than one pruning. */
export function pruneBeforeRun(board: Board): Promise<void> {
  const ended = entriesOf(board, 'endedRun').length - (pruned.read(board) ?? 0);
  return ended >= RUNS_BETWEEN_PRUNINGS ? prune(board) : pruneDaily(board);
}
