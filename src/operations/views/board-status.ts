import type { ChangeMark } from '../../core/protocol';
import type { Cards } from '../../core/queue';
import { reworded } from '../../core/reworded';
import { isLost } from '../../core/shared-claims';
import type { BoardStatus, Notice } from '../../core/views/board';
import type { RunView } from '../../core/views/queue';
import { openStrays } from '../../runs/change/strays';
import { isPassedOver, landedWorks, pathsHere, works } from '../../runs/change/work';
import { progressOf } from '../../runs/jobs/job';
import { jobOf, runningJobs } from '../../runs/jobs/records';
import { whySuspended } from '../../runs/live-run';
import { allSlots, isTaken } from '../../runs/pool/pool';
import { currentQueue } from '../../runs/queue';
import { dispatcherViews } from '../../runs/scheduler/control';
import { lastSummary } from '../../runs/scheduler/summary';
import { logOfRun } from '../../runs/scheduler/worker-log';
import { ownClaimViews } from '../../runs/sharing/standing';
import { catchUp } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { chatOfRun } from '../../store/chats';
import { guardPausedUntil } from '../../store/guard-pause';
import { loadItem } from '../../store/item';
import { lastSeenMs, leasesIn } from '../../store/leases';
import { personsCheckout } from '../../store/place';
import { readQueueState } from '../../store/queue-state';
import { boardProblems } from '../check';
import { linkTo, newKeys } from './detail';
import { summaryOfFiles } from './review';

const QUIET_MS = 10 * 60_000;
const MOST_SHOWN = 20;

function runViews(board: Board): RunView[] {
  return leasesIn(board, 'live').map((lease) => {
    const { run, item, title, agent, apart, startedAt } = lease;
    const job = jobOf(board, item);
    const testing = job?.run === run ? progressOf(board, job) : undefined;
    const seen = lastSeenMs(board, run);
    return {
      run,
      item,
      title,
      for: lease.for,
      agent,
      apart: apart && lease.for === 'implement',
      startedAt,
      guarded: chatOfRun(board, run) !== undefined,
      quietSince: !testing && Date.now() - seen > QUIET_MS ? new Date(seen).toISOString() : undefined,
      suspended: whySuspended(board, lease, loadItem(board, item)),
      testing,
      log: logOfRun(board, run),
    };
  });
}

async function strayNotices(board: Board): Promise<Notice[]> {
  return Promise.all(
    (await openStrays(board)).map(async ({ id, at, item, command, unsure = false, changes }) => {
      return { kind: 'stray', id, at, item, command, unsure, files: await summaryOfFiles(board, changes) } as const;
    }),
  );
}

/** Trouble with a landing is shown on the review, which is under Needs you already. */
function changeNotices(board: Board, all: Cards): Notice[] {
  return works.all(board).flatMap((work): Notice[] => {
    const card = all.card(work.item);
    const left = pathsHere(work, personsCheckout(board));
    if (card && work.trouble && work.trouble.doing !== 'land')
      return [{ kind: 'trouble', item: linkTo(card), trouble: work.trouble }];
    if (!card || !left.length || work.stays) return [];
    const state = work.report && loadItem(board, card.id)?.history.state;
    const passedOver = state && isPassedOver(state, work) && !work.live;
    if (card.status !== 'dropped' && !passedOver) return [];
    return [{ kind: 'left-behind', item: linkTo(card), files: left, ...(passedOver && { passedOver }) }];
  });
}

/** Said once for the board, by its newest proof, while that item waits. */
function setupNotices(board: Board, all: Cards): Notice[] {
  const waiting = works.all(board);
  if (!waiting.some(({ proof }) => proof?.passing?.unworkable)) return [];
  const proven = [...waiting, ...landedWorks.all(board)].filter(
    ({ proof }) => proof?.passing && (proof.runs || proof.passing.unworkable),
  );
  const [newest] = proven.sort((a, b) => (b.proof?.output ?? '').localeCompare(a.proof?.output ?? ''));
  const command = newest?.proof?.passing?.unworkable?.command;
  const card = newest && all.card(newest.item);
  return command && card?.status === 'in-progress' ? [{ kind: 'setup', command, item: linkTo(card) }] : [];
}

function claimNotices(board: Board, all: Cards): Notice[] {
  return ownClaimViews(board).flatMap((claim): Notice[] => {
    const card = isLost(claim) && all.card(claim.item);
    return card ? [{ kind: 'lost-claim', item: linkTo(card), claim }] : [];
  });
}

/** By item. A reported change in a tree of its own was never in the checkout, so only an unfinished one is marked. */
export function changeMarks(board: Board): Map<string, ChangeMark> {
  const marks = new Map<string, ChangeMark>();
  for (const { item, live, trouble, unfinished, paths, site } of works.all(board)) {
    if (live) continue;
    if (trouble?.doing === 'land') marks.set(item, { kind: 'cannot-land', ...trouble });
    else if (unfinished && paths.length && !site) marks.set(item, { kind: 'set-aside' });
  }
  return marks;
}

/** `mayRunGit` is false in an untrusted workspace. */
export async function boardStatus(board: Board, all: Cards, mayRunGit: boolean): Promise<BoardStatus> {
  if (mayRunGit) await catchUp(board);
  const { ready, state, message, problems } = currentQueue(board, all, 'implement');
  const runs = runViews(board);
  const slots = allSlots(board);
  const notices: Notice[] = [
    ...(mayRunGit ? await strayNotices(board) : []),
    ...boardProblems(board).map((problem) => ({ kind: 'problem', problem }) as const),
    ...newKeys(board).map((key) => ({ kind: 'new-key', ...key }) as const),
    ...runs.flatMap((run) => ((run.suspended ?? run.quietSince) ? ({ kind: 'stalled', run } as const) : [])),
    ...changeNotices(board, all),
    ...setupNotices(board, all),
    ...claimNotices(board, all),
    ...problems.map((text) => ({ kind: 'dependency', text }) as const),
  ];
  return {
    notices,
    runs,
    jobs: runningJobs(board).flatMap((job) => (job.run ? [] : progressOf(board, job))),
    pool: {
      trees: slots.length,
      free: slots.filter((slot) => !isTaken(board, slot)).length,
      bytes: slots.reduce((sum, { bytes = 0 }) => sum + bytes, 0),
    },
    queue: {
      state,
      message,
      problems,
      next: ready.slice(0, MOST_SHOWN).map(linkTo),
      dispatchers: dispatcherViews(board),
      summary: reworded(lastSummary(board)),
    },
    receipts: readQueueState(board)
      .receipts.slice(-MOST_SHOWN)
      .reverse()
      .map((receipt) => ({ ...receipt, log: receipt.run && logOfRun(board, receipt.run) })),
    guardPausedUntil: guardPausedUntil(board),
  };
}
