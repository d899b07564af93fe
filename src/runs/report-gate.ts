// What an implementation must show before it may be reported. Only this clone's own records count, never the log's.
import { type FileChange, isOnBoard, pathsOf } from '../core/changes';
import { testFileMatcher } from '../core/evidence';
import { scopeMatcher } from '../core/globs';
import type { Item } from '../core/item';
import type { Contract, Origin } from '../core/log/events';
import { Refusal } from '../core/refusal';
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

function requireGreen(board: Board, { lease, work: { last }, changes }: Reported): Evidence {
  if (jobOf(board, lease.item)?.run === lease.run) throw new Refusal({ kind: 'ownTestsRunning', run: lease.run });
  if (last?.run !== lease.run) throw new Refusal({ kind: 'notTested', run: lease.run });
  if (last.outcome !== 'green') throw new Refusal({ kind: 'notGreen', run: lease.run, why: last.why });
  const since = differingPaths(last.changes, changes);
  if (since.length) throw new Refusal({ kind: 'changedAfterGreen', run: lease.run, paths: since });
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
  if (!pathsOf(changes).some(testFileMatcher(contract))) throw new Refusal({ kind: 'noTestChange' });
  if (red.named && !green.named && red.command === green.command) throw new Refusal({ kind: 'noResults' });
  const { redUndone, fate } = await testChangesSince(board, red, { ...green, cases: casesOf(board, green) }, contract);
  if (fate ? !fate.passed.length && (redUndone || !personSpokeSinceRed(item)) : redUndone)
    throw new Refusal({ kind: 'testRemoved', tests: [...(fate?.gone ?? []), ...(fate?.skipped ?? [])] });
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
  if (unresolved.length) throw new Refusal({ kind: 'markersLeft', paths: unresolved });
}

/** Gives the passing run that the report stands on, if there is one. */
export async function requireEvidence(board: Board, reported: Reported): Promise<Evidence | undefined> {
  const { lease, contract, work } = reported;
  const strayed = await pathsBeyondRights(board, lease, work);
  if (strayed.length) throw new Refusal({ kind: 'strayChange', paths: strayed });
  await requireResolved(board, reported);
  const { red, last } = work;
  if (contract.tdd === 'none') return last?.run === lease.run && last.outcome === 'green' ? last : undefined;
  if (contract.tdd === 'red-green' && !red) throw new Refusal({ kind: 'noRed', run: lease.run });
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
  const likely = (await suggestOrigins(board, changes)).slice(0, 3);
  throw new Refusal({ kind: 'noOrigin', typed, unknown: Boolean(unknown), likely });
}
