// What an implementation must show before it may be reported. Only this clone's own records count, never the log's.
import { type FileChange, isOnBoard, pathsOf } from '../core/changes';
import { testFileMatcher } from '../core/evidence';
import { scopeMatcher } from '../core/globs';
import type { Item } from '../core/item';
import type { Contract, Origin } from '../core/log/events';
import { Refusal } from '../core/refusal';
import { listOf, preview } from '../core/text';
import { resolveCommit, suggestOrigins } from '../git/blame';
import { addedLines } from '../git/diff';
import { casesOf, type Evidence } from '../proof/evidence';
import { testChangesSince } from '../proof/test-changes';
import type { Board } from '../store/board';
import { findItem } from '../store/item';
import type { Lease } from '../store/leases';
import { differingPaths } from './change/saving';
import { strayedPaths } from './change/strays';
import type { Work } from './change/work';
import { jobOf } from './jobs/job';

interface Reported {
  lease: Lease;
  item: Item;
  contract: Contract;
  work: Work;
  changes: FileChange[];
}

const RESTORE_TEST =
  'Put the failing test back under its name, make it pass, and call gateboard_test. If the test was wrong, ask with gateboard_hold.';

function requireGreen(board: Board, { lease, work: { last }, changes }: Reported): Evidence {
  const again = `Call gateboard_test ${lease.run} until it is green, then report.`;
  if (jobOf(board, lease.item)?.run === lease.run)
    throw new Refusal('tests-running', 'The tests are still running.', again);
  if (last?.run !== lease.run) throw new Refusal('no-green', 'The board has not run the tests in this run.', again);
  if (last.outcome !== 'green')
    throw new Refusal('no-green', `The last test run did not pass. ${last.why ?? ''}`.trim(), again);
  const since = differingPaths(last.changes, changes);
  if (since.length) throw new Refusal('changed-after-green', `The tree changed after green: ${listOf(since)}.`, again);
  return last;
}

/** In a send-back or an answer, the person may have asked for another test than the one that failed. */
function personSpokeSinceRed({ history: { state } }: Item): boolean {
  const red = state.trail.findLastIndex((event) => event.type === 'tested' && event.data.outcome === 'red');
  return red >= 0 && state.trail.slice(red).some(({ type }) => type === 'moved' || type === 'answered');
}

async function requireTestsKept(
  board: Board,
  { item, contract, changes }: Reported,
  red: Evidence,
  green: Evidence,
): Promise<void> {
  if (!pathsOf(changes).some(testFileMatcher(contract))) {
    throw new Refusal('no-test-change', 'No test differs from before the item began.', RESTORE_TEST);
  }
  if (red.named && !green.named && red.command === green.command) {
    const next = 'Undo what changed how the tests run, and call gateboard_test.';
    throw new Refusal('no-results', 'The red run wrote test results, and the passing run wrote none.', next);
  }
  const { redUndone, fate } = await testChangesSince(board, red, { ...green, cases: casesOf(board, green) }, contract);
  const lost = preview(listOf([...(fate?.gone ?? []), ...(fate?.skipped ?? [])]), 1000);
  if (fate ? !fate.passed.length && (redUndone || !personSpokeSinceRed(item)) : redUndone) {
    throw new Refusal(
      'test-removed',
      `The test that failed at red was deleted or skipped, not fixed${lost && `: ${lost}`}.`,
      RESTORE_TEST,
    );
  }
}

/** What a run's commands changed beyond its rights, and has not been put back. */
export async function pathsBeyondRights(board: Board, lease: Lease, work: Work): Promise<string[]> {
  const inScope = scopeMatcher(lease.contract?.scope ?? []);
  const inOwnTree = lease.apart
    ? work.paths.filter((path) => (!inScope(path) || isOnBoard(path)) && !work.takenIn.includes(path))
    : [];
  return [...inOwnTree, ...(await strayedPaths(board, lease))];
}

async function requireResolved(board: Board, { work, changes }: Reported): Promise<void> {
  const unresolved: string[] = [];
  for (const change of changes.filter(({ path }) => work.conflicts.includes(path)))
    if ((await addedLines(board, change)).some(({ text }) => /^(<{7}|>{7}) [0-9a-f]{40}/.test(text)))
      unresolved.push(change.path);
  if (unresolved.length)
    throw new Refusal(
      'merge-conflict',
      `Conflict markers are left in ${listOf(unresolved)}.`,
      'Resolve them, keeping what both sides meant, and test again.',
    );
}

/** Gives the passing run that the report stands on, if there is one. */
export async function requireEvidence(board: Board, reported: Reported): Promise<Evidence | undefined> {
  const { lease, contract, work } = reported;
  const strayed = await pathsBeyondRights(board, lease, work);
  if (strayed.length) {
    const next = 'Put those files back as they were, or ask for them by calling gateboard_hold with `paths`.';
    throw new Refusal('stray-change', `A command changed files beyond this run's rights: ${listOf(strayed)}.`, next);
  }
  await requireResolved(board, reported);
  const { red, last } = work;
  if (contract.tdd === 'none') return last?.run === lease.run && last.outcome === 'green' ? last : undefined;
  if (contract.tdd === 'red-green' && !red) {
    const next = `With only test files changed (undo the rest for now), write a failing test and call gateboard_test ${lease.run}.`;
    throw new Refusal(
      'no-red',
      'No red is recorded: the board has not seen a test fail before the source changed.',
      next,
    );
  }
  const green = requireGreen(board, reported);
  if (contract.tdd === 'red-green' && red) await requireTestsKept(board, reported, red, green);
  return green;
}

/** `typed` is an item, a commit, or "unknown: why". */
export async function requireOrigin(board: Board, { lease, changes }: Reported, typed = ''): Promise<Origin> {
  const unknown = /^unknown\b[\s:,.-]*([^]*)/i.exec(typed.trim());
  if (unknown?.[1]) return { kind: 'unknown', value: unknown[1] };
  if (typed.trim() && !unknown) {
    const commit = /^[0-9a-f]{7,64}$/i.test(typed.trim()) ? await resolveCommit(board, typed.trim()) : undefined;
    if (commit) return { kind: 'commit', value: commit };
    const item = findItem(board, typed)?.id;
    if (item && item !== lease.item) return { kind: 'item', value: item };
  }
  const likely = (await suggestOrigins(board, changes))
    .slice(0, 3)
    .map(({ item, commit, subject }) => `${item ?? commit.slice(0, 12)} ("${preview(subject, 80)}")`);
  const cause = !typed
    ? "A bug's report must name its origin."
    : unknown
      ? 'An unknown origin needs a reason.'
      : `"${preview(typed, 60)}" is neither another item nor a commit.`;
  throw new Refusal(
    'no-origin',
    `${cause}${likely.length ? ` The lines that the fix changed come from ${likely.join(', ')}.` : ''}`,
    'Report again with origin: an item id, a commit id, or "unknown: <why>".',
  );
}
