// Gathers what the gate judges a run by. Only this clone's own records count, never the log's.
import { type FileChange, isOnBoard, pathsOf } from '../core/changes';
import type { Standing } from '../core/gate';
import { scopeMatcher } from '../core/globs';
import { testFileMatcher } from '../core/test-files';
import { addedLines, filesOf } from '../git/diff';
import type { Board } from '../store/board';
import type { Lease } from '../store/leases';
import { MARKER } from './change/conflicts';
import { differingPaths, placeOfRun, saveChange } from './change/saving';
import { strayedPaths } from './change/strays';
import { readWork, type Work } from './change/work';
import { isProving } from './jobs/job';
import { jobOf } from './jobs/records';
import type { LiveRun } from './live-run';
import { proofOf } from './proof/kept';

/** What only git can tell of a run's worktree. */
interface Look {
  changes: readonly FileChange[];
  strayed: readonly string[];
  unresolved: readonly string[];
}

/** What a run's commands changed beyond its rights, and has not been put back. */
async function pathsBeyondRights(board: Board, lease: Lease, work: Work): Promise<string[]> {
  const inScope = scopeMatcher(lease.contract?.scope ?? []);
  const inOwnTree = lease.apart
    ? work.paths.filter((path) => (!inScope(path) || isOnBoard(path)) && !work.takenIn.includes(path))
    : [];
  return [...inOwnTree, ...(await strayedPaths(board, lease))];
}

async function pathsWithMarkers(board: Board, work: Work, changes: readonly FileChange[]): Promise<string[]> {
  const added = await addedLines(
    board,
    changes.filter(({ path }) => work.conflicts.includes(path)),
  );
  return [...added].flatMap(([path, lines]) => (lines.some(({ text }) => MARKER.test(text)) ? path : []));
}

/** Without a `look`, the worktree is taken to be as it was last tested. That needs no git, and does for a hint. */
export function standingOf(board: Board, { lease, item }: LiveRun, look?: Look): Standing {
  const { run, contract } = lease;
  const work = readWork(board, item.id);
  const last = work.last?.run === run ? work.last : undefined;
  const changes = look?.changes ?? last?.changes ?? [];
  const job = jobOf(board, item.id);
  return {
    run,
    tdd: contract?.tdd ?? 'none',
    strayed: look?.strayed ?? [],
    unresolved: look?.unresolved ?? [],
    red: work.skippedRed ? 'skipped' : work.red && 'recorded',
    testsRunning: job?.run === run && job.kind === 'test' && !isProving(job),
    last: last &&
      contract && {
        outcome: last.outcome,
        why: last.why,
        cause: last.cause,
        lostFromRed: last.lostFromRed,
        changedSince: differingPaths(last.changes, changes),
        isEmpty: !changes.length,
        changesTests: pathsOf(changes).some(testFileMatcher(contract)),
      },
    proof: proofOf(work, changes),
    allowedSecrets: item.history.state.allowedSecrets,
  };
}

/** `saved` is the run's work where it has only just been saved. */
export async function currentStanding(
  board: Board,
  live: LiveRun,
  saved?: Work,
): Promise<{ standing: Standing; work: Work; changes: FileChange[] }> {
  const place = placeOfRun(board, live.lease);
  const work = saved ?? (await saveChange(board, live.lease));
  const changes = work.change ? await filesOf(place, work.change) : [];
  const strayed = await pathsBeyondRights(place, live.lease, work);
  const unresolved = await pathsWithMarkers(place, work, changes);
  return { standing: standingOf(board, live, { changes, strayed, unresolved }), work, changes };
}
