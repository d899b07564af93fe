// Which of the changes since a baseline may be its chat's, and are beyond that chat's rights.
import { entryFor, type FileChange, isOnBoard, isUnder, pathsOf, sameVersion, type Snapshot } from '../../core/changes';
import { isLog } from '../../core/test-files';
import { arrivals } from '../../git/arrivals';
import { filesOf, type Part } from '../../git/diff';
import { onDisk } from '../../git/paths';
import { ignoreFlips, uncommittedIn } from '../../git/snapshot';
import { isCommandsWork } from '../../runs/change/authorship';
import { readWork } from '../../runs/change/work';
import { type Baseline, baselines } from '../../store/baselines';
import { changedAt, statIfPresent } from '../../store/files';
import { journal } from '../../store/journal';
import type { Place } from '../../store/place';
import { otherBoardOf } from '../places';
import { unexplained } from './explained';
import type { Strayed } from './record-stray';
import { rightsOf, unguardedRights } from './rights';

/** A change further than this from any sign of the chat is taken for the person's, made outside the editor. */
const NEARBY_MS = 10 * 60_000;

export interface Comparison {
  earlier: Baseline;
  later: Baseline;
  /** One of the commands has just ended. */
  ended: boolean;
}

function couldBeTheChats(place: Place, { earlier, later, ended }: Comparison, path: string): boolean {
  if (!earlier.calls.some(({ beyond, paths }) => beyond !== 'nothing' || paths.some((named) => isUnder(path, named))))
    return false;
  // Another board answers for its own files, unless the command made it.
  const other = otherBoardOf(place, onDisk(place, path));
  if (other && Number(statIfPresent(other.boardDir)?.birthtimeMs) < earlier.at) return false;
  const at = changedAt(onDisk(place, path));
  return at <= earlier.at + NEARBY_MS || (ended && at >= later.at - NEARBY_MS);
}

function beyondRights(place: Place, { earlier, later }: Comparison, changes: FileChange[]): FileChange[] {
  // A claim or a pause that came meanwhile counts. Settings do not, since the command may have written them.
  const { run, paused } = later.situation;
  const situations = [earlier.situation, ...(run || paused ? [{ ...earlier.situation, run, paused }] : [])];
  const own = situations.map((situation) => rightsOf(place, situation));
  const others = baselines
    .all(place)
    .filter(({ chat, worktree }) => chat !== earlier.chat && worktree === place.worktree);
  const busy = others.filter(({ at }) => at + NEARBY_MS >= earlier.at);
  const theirs = [unguardedRights(place), ...busy.map(({ situation }) => rightsOf(place, situation))];
  return changes.filter(({ path }) => {
    if (!own.some((may) => may(path))) return !theirs.some((may) => may(path));
    // Their comparisons are still to come.
    if (others.length > 0) journal(place, { kind: 'touched', path });
    return false;
  });
}

async function edits(place: Place, from: Snapshot, to: Snapshot, part: Part): Promise<FileChange[]> {
  const all = await filesOf(place, { base: from.tree, head: to.tree }, part);
  const isFlip = ignoreFlips(place, from, pathsOf(all));
  return all.filter(
    ({ path, after }) => !entryFor(from.unkept, path) && !entryFor(to.unkept, path) && !isFlip(path, after),
  );
}

export async function strayChanges(place: Place, comparison: Comparison, part: Part): Promise<Strayed[]> {
  const { earlier, later } = comparison;
  const [from, to] = [earlier[part], later[part]];
  if (!from || !to || from.tree === to.tree) return [];
  const suspect = beyondRights(place, comparison, await edits(place, from, to, part));
  const item = later.situation.run?.item;
  // The suite's log is left out of the change, and would be back after every run of the tests.
  const isSuitesLog = (path: string): boolean =>
    item !== undefined && isLog(path) && readWork(place, item).beside[path] === 'litter';
  const near = suspect.filter(({ path }) => couldBeTheChats(place, comparison, path) && !isSuitesLog(path));
  const arrived = await arrivals(place, from, to, near);
  const span = { from: earlier.at, to: later.at };
  // Gateboard may have written before git moved the file, or after.
  const unmoved = (await unexplained(place, near, span)).map((change) =>
    arrived.has(change.path) ? { ...change, before: arrived.get(change.path) ?? null } : change,
  );
  const left = await unexplained(
    place,
    unmoved.filter(({ before, after }) => !sameVersion(before, after)),
    span,
  );
  const uncommitted = left.length && part === 'code' ? await uncommittedIn(place, from) : new Set();
  // A change to a board may be a forgery, so it always counts.
  const isSure = (path: string): boolean => isOnBoard(path) || earlier.calls.some((call) => isCommandsWork(call, path));
  return left.map((change) => ({
    ...change,
    slow: !isSure(change.path),
    heldWork: uncommitted.has(change.path) && !isOnBoard(change.path),
  }));
}
