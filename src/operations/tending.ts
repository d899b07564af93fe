// Keeps the reports that wait for the person ready to land. A change is made again when what it stands on has changed,
// and proven again, and each is tried at its place in the line. What git cannot mend goes back to a worker.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Clash } from '../core/changes';
import { unmetByProof } from '../core/gate';
import type { Item } from '../core/item';
import { Refusal } from '../core/refusal';
import { readWork } from '../runs/change/work';
import { cancelJob, runJobHere } from '../runs/jobs/job';
import { jobOf } from '../runs/jobs/records';
import { landingOrder, shiftedBeneath } from '../runs/stack/beneath';
import { failureInLine, Line } from '../runs/stack/line';
import type { Board } from '../store/board';
import { logError } from '../store/error-log';
import { requireItem } from '../store/item';
import { readQueueState } from '../store/queue-state';
import { proveAgain } from './person/prove';
import { ifUnchanged, isBoardsToTend, rebuild } from './rebuilding';
import { type HandedBack, withdraw } from './withdrawing';

interface Tending {
  programs: string;
  signal?: AbortSignal;
}

const POLL_MS = 100;

async function clashInLine(
  board: Board,
  line: Line,
  item: Item,
  { programs, signal }: Tending,
): Promise<Clash | undefined> {
  const { contract, allowedSecrets } = item.history.state;
  let work = readWork(board, item.id);
  if (!contract || !line.admits(work) || !isBoardsToTend(board, work)) return undefined;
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
  if (!order.some((work) => isBoardsToTend(board, work))) return [];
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
