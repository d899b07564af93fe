// Keeps the reports that wait for the person ready to land. A change is made again when what it stands on has changed,
// and proven again, and each is tried at its place in the line. What git cannot mend goes back to a worker.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Clash } from '../core/changes';
import { unmetByProof } from '../core/gate';
import { changesSinceApproval, type Item } from '../core/item';
import { Refusal } from '../core/refusal';
import { describeClash } from '../core/wording/stack';
import { mergeOnto } from '../git/merge';
import { keepTrees } from '../git/refs';
import { withoutSecrets } from '../proof/scan/secrets';
import { isOut } from '../runs/change/on-branch';
import { readWork, type Rebuilt, updateWork, withChange, type Work, works } from '../runs/change/work';
import { cancelJob, jobOf, runJobHere } from '../runs/jobs/job';
import { triedEdits } from '../runs/pool/trying';
import { updateEvidence } from '../runs/proof/kept';
import { openDependencies } from '../runs/start';
import {
  dependenciesOf,
  fateOf,
  landingOrder,
  namesBeneath,
  shiftedBeneath,
  shiftsBeneath,
} from '../runs/stack/beneath';
import { groundOf } from '../runs/stack/ground';
import { failureInLine, Line } from '../runs/stack/line';
import { changeBoard, changeWork } from '../runs/transaction';
import type { Board } from '../store/board';
import { logError } from '../store/error-log';
import { requireItem } from '../store/item';
import { recordAgentEvent } from '../store/item-writer';
import { personsCheckout } from '../store/place';
import { readQueueState } from '../store/queue-state';
import { branchOf } from '../store/worktrees';
import { proveAgain } from './person/prove';
import { reviewOf } from './views/review';

interface Tending {
  programs: string;
  signal?: AbortSignal;
}

export interface HandedBack {
  item: string;
  reason: string;
}

/** Since the person's last decision. After that it waits for them, so that no two items keep a night busy. */
const MOST_WITHDRAWALS = 2;
const POLL_MS = 100;

/** One that lies in a checkout is the person's to move, and one that was made for another branch waits for that branch. */
function isBoards(board: Board, work: Work): boolean {
  const branch = branchOf(personsCheckout(board).workDir);
  return !work.site && !isOut(work) && work.madeFor === branch && fateOf(board, work.item) === 'reported';
}

/** Runs `change` unless the item or its change has moved on since `work` was read. */
function ifUnchanged<Result>(board: Board, work: Work, change: () => Promise<Result>): Promise<Result | undefined> {
  return changeWork(board, async () => {
    const now = readWork(board, work.item);
    return now.change?.head === work.change?.head && isBoards(board, now) ? change() : undefined;
  });
}

/** Keeps what the person may have seen, so that the review can show what is different. */
async function noteRebuilding(board: Board, item: Item, work: Work, clash?: Clash): Promise<Rebuilt> {
  const { from = work.change!, changed = [], dropped = [] } = work.rebuilt ?? {};
  const said = work.rebuilt?.said ?? (await reviewOf(board, item, work)).callouts.map(({ text }) => text);
  await keepTrees(board, work.item, 'first', [from.base, from.head]);
  const shifts = shiftsBeneath(board, work);
  return {
    from,
    said,
    changed: [...new Set([...changed, ...shifts.changed])],
    dropped: [...new Set([...dropped, ...shifts.dropped])],
    clash: clash ?? work.rebuilt?.clash,
  };
}

async function rebuild(board: Board, item: Item, work: Work): Promise<Clash | undefined> {
  const { commit, tree: base, standsOn } = await groundOf(board, work.item, namesBeneath(work));
  const { tree: head, conflicts } = await mergeOnto(board, work.change!, base);
  if (conflicts.length) return { items: [], paths: conflicts };
  // A drop can be undone, and then the change stands on that dependency again.
  for (const id of dependenciesOf(board, item))
    if (namesBeneath(work).includes(id) && fateOf(board, id) === 'dropped') standsOn.push({ item: id, head: '' });
  const rebuilt = await noteRebuilding(board, item, work);
  const outdated = { proof: undefined, inLine: undefined, failingAtBase: undefined, recheck: undefined };
  updateEvidence(board, work.item, outdated);
  const next = await withChange(
    board,
    { ...readWork(board, work.item), on: commit, standsOn, rebuilt },
    { base, head },
  );
  works.write(board, { ...next, site: undefined, trouble: undefined }, work.item);
  return undefined;
}

async function clashInLine(
  board: Board,
  line: Line,
  item: Item,
  { programs, signal }: Tending,
): Promise<Clash | undefined> {
  const { contract, allowedSecrets } = item.history.state;
  let work = readWork(board, item.id);
  if (!contract || !line.admits(work) || !isBoards(board, work)) return undefined;
  const conflict =
    shiftedBeneath(board, work).length &&
    (await ifUnchanged(board, work, () => rebuild(board, item, readWork(board, item.id))));
  if (conflict) return conflict;
  work = readWork(board, item.id);
  const mayRun = !work.sandboxed && !line.isSandboxed;
  if (work.rebuilt && !work.proof && work.paths.length && mayRun) await proveAgain(board, programs, item.id, signal);
  if (signal?.aborted) return undefined;
  work = readWork(board, item.id);
  const [unmet] = work.rebuilt ? unmetByProof({ tdd: contract.tdd, proof: work.proof, allowedSecrets }) : [];
  if (unmet?.kind === 'failsInCleanTree')
    return { items: [], paths: [], failure: { command: unmet.command, tests: unmet.tests } };
  const clash = await line.conflictOf(work);
  if (clash || !mayRun) return clash;
  const { code, commands } = await line.dueFor(work, contract);
  if (commands.length)
    await runJobHere(board, { kind: 'check', item: item.id }, (working) => line.check(work, contract, working));
  work = readWork(board, item.id);
  return work.inLine?.code === code ? failureInLine(work) : undefined;
}

function mayWithdraw(board: Board, item: Item): boolean {
  const { trail, runs, holds } = item.history.state;
  const since = trail.slice(trail.findLastIndex(({ actor }) => actor.kind === 'person') + 1);
  return (
    since.filter(({ type }) => type === 'withdrawn').length < MOST_WITHDRAWALS &&
    ![runs, holds, openDependencies(board, item), changesSinceApproval(item, board)].some(({ length }) => length)
  );
}

/** The item goes back into the queue, and its next worker starts on top of what it clashed with. */
async function withdraw(board: Board, id: string, found: Clash): Promise<HandedBack | undefined> {
  const clash = await withoutSecrets(found);
  const work = readWork(board, id);
  return ifUnchanged(board, work, async () => {
    const item = requireItem(board, id);
    // The next claim would end the person's Try it, and take their edits out of its tree.
    if (!mayWithdraw(board, item) || (await triedEdits(board, id)).length) return undefined;
    const rebuilt = await noteRebuilding(board, item, work, clash);
    const reason = describeClash(clash, rebuilt);
    const more = clash.items.map((other) => ({ item: other, head: readWork(board, other).change?.head ?? '' }));
    await changeBoard(board, () =>
      recordAgentEvent(board, requireItem(board, id), 'Gateboard', { type: 'withdrawn', data: { reason } }),
    );
    updateWork(board, id, { rebuilt, standsOn: [...(work.standsOn ?? []), ...more], trouble: undefined });
    return { item: id, reason };
  });
}

/** An item has one job at a time, and an open board and a running queue both tend. */
async function whenIdle<Result>(
  board: Board,
  item: string,
  { signal }: Tending,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  for (; !signal?.aborted; await sleep(POLL_MS)) {
    try {
      if (!jobOf(board, item)) return await work();
    } catch (error) {
      if (!(error instanceof Refusal) || error.reason.kind !== 'otherTestsRunning') throw error;
    }
  }
  return undefined;
}

/** With `handBack`, for a queue that has workers. Gives the items that it has handed back. */
export async function tendReports(board: Board, how: Tending & { handBack?: boolean }): Promise<HandedBack[]> {
  const order = landingOrder(board).map(({ work }) => work);
  if (!order.some((work) => isBoards(board, work))) return [];
  const line = await Line.empty(board);
  const handedBack: HandedBack[] = [];
  for (const { item } of order) {
    const cancel = (): void => {
      const job = jobOf(board, item);
      if (job?.pid === process.pid) cancelJob(board, job);
    };
    how.signal?.addEventListener('abort', cancel);
    try {
      const clash = await whenIdle(board, item, how, () => clashInLine(board, line, requireItem(board, item), how));
      if (how.signal?.aborted) break;
      const back = clash && how.handBack && !readQueueState(board).paused && (await withdraw(board, item, clash));
      if (back) handedBack.push(back);
      if (!clash) await line.add(readWork(board, item));
    } catch (error) {
      logError(board, `keeping ${item} ready to land`, error);
    } finally {
      how.signal?.removeEventListener('abort', cancel);
    }
  }
  return handedBack;
}
