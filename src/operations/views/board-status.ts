import { queueOf } from '../../core/queue';
import type { Cards } from '../../core/queue';
import type { BoardStatus, RunView, StrayView } from '../../core/views';
import type { Board } from '../../store/board';
import { chatOfRun } from '../../store/chats';
import { guardPausedUntil } from '../../store/guard-pause';
import { loadItem } from '../../store/item';
import { lastSeenMs, leasesIn } from '../../store/leases';
import { readPeople } from '../../store/people';
import { readQueueState } from '../../store/queue-state';
import { boardProblems } from '../check';
import { whySuspended } from '../runs/live-run';
import { currentQueue } from '../runs/queue';
import { progressOf, runningJob } from '../testing/job';
import { workspaceOf } from '../work/record';
import { openStrays } from '../work/strays';
import { changedFiles } from './changed-files';
import { linkTo } from './detail';

const QUIET_MS = 10 * 60_000;
const MOST_SHOWN = 20;

function runViews(board: Board): RunView[] {
  const job = runningJob(board);
  return leasesIn(board, 'live').map((lease) => {
    const { run, item, title, agent, startedAt } = lease;
    const testing = job?.run === run ? progressOf(job) : undefined;
    const seen = lastSeenMs(board, run);
    return {
      run,
      item,
      title,
      for: lease.for,
      agent,
      startedAt,
      guarded: chatOfRun(board, run) !== undefined,
      quietSince: !testing && Date.now() - seen > QUIET_MS ? new Date(seen).toISOString() : undefined,
      suspended: whySuspended(lease, loadItem(board, item)),
      testing,
    };
  });
}

async function strayViews(board: Board): Promise<StrayView[]> {
  return Promise.all(
    (await openStrays(board)).map(async (stray) => {
      const { id, at, item, command, changes } = stray;
      return { id, at, item, command, files: await changedFiles(workspaceOf(board, stray), changes) };
    }),
  );
}

/** `mayRunGit` is false in an untrusted workspace. */
export async function boardStatus(board: Board, all: Cards, mayRunGit: boolean): Promise<BoardStatus> {
  const { ready, ...queue } = mayRunGit ? await currentQueue(board, all, 'implement') : queueOf(all, 'implement');
  return {
    problems: boardProblems(board),
    runs: runViews(board),
    strays: mayRunGit ? await strayViews(board) : [],
    newKeys: readPeople(board).keys.flatMap(({ key, name }) => (board.trustedKeys.includes(key) ? [] : { key, name })),
    queue: { ...queue, next: ready.slice(0, MOST_SHOWN).map(linkTo) },
    receipts: readQueueState(board).receipts.slice(-MOST_SHOWN).reverse(),
    guardPausedUntil: guardPausedUntil(board),
  };
}
