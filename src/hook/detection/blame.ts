// Which of the changes since a baseline are its chat's, and beyond that chat's rights.
import { dirname, join } from 'node:path';
import type { FileChange } from '../../core/changes';
import { journal } from '../../store/journal';
import type { Place } from '../../store/place';
import { statIfPresent } from '../../workspace/disk';
import { changesBetween, type Snapshot, withoutGitMoves } from '../../workspace/snapshot';
import { allBaselines, type Baseline } from '../baselines';
import { otherBoardOf } from '../places';
import { unexplained } from './explained';
import { isOnBoard, rightsOf, unguardedRights } from './rights';

/** A change further than this from any sign of the chat is taken for the person's, made outside the editor. */
const NEARBY_MS = 10 * 60_000;

export interface Comparison {
  earlier: Baseline;
  later: Baseline;
  /** One of the commands has just ended. */
  ended: boolean;
}

/** A deletion leaves its time on the folder. */
function changedAt(file: string): number {
  return Number(statIfPresent(file)?.ctimeMs ?? changedAt(dirname(file)));
}

function couldBeTheChats(place: Place, { earlier, later, ended }: Comparison, file: string): boolean {
  // A board inside this one answers for its own files, unless the command made it.
  const inner = otherBoardOf(place, file);
  if (inner && Number(statIfPresent(inner.boardDir)?.birthtimeMs) < earlier.at) return false;
  const at = changedAt(file);
  return at <= earlier.at + NEARBY_MS || (ended && at >= later.at - NEARBY_MS);
}

function beyondRights(place: Place, { earlier, later }: Comparison, changes: FileChange[]): FileChange[] {
  // A claim or a pause that came meanwhile counts. Settings do not, since the command may have written them.
  const { run, paused } = later.situation;
  const situations = [earlier.situation, ...(run || paused ? [{ ...earlier.situation, run, paused }] : [])];
  const own = situations.map((situation) => rightsOf(place, situation));
  const others = allBaselines(place).filter(({ chat, tree }) => chat !== earlier.chat && tree === place.tree);
  const busy = others.filter(({ at }) => at + NEARBY_MS >= earlier.at);
  const theirs = [unguardedRights(place), ...busy.map(({ situation }) => rightsOf(place, situation))];
  return changes.filter(({ path }) => {
    if (!own.some((may) => may(path))) return !theirs.some((may) => may(path));
    // Their comparisons are still to come.
    if (others.length > 0) journal(place, { kind: 'touched', path });
    return false;
  });
}

export async function strayChanges(place: Place, comparison: Comparison, tree: string): Promise<FileChange[]> {
  const { earlier, later } = comparison;
  const [from, to] = [earlier.snapshots[tree], later.snapshots[tree]] as [Snapshot | undefined, Snapshot];
  if (!from) return [];
  const ws = { tree, localDir: place.localDir };
  const all = await changesBetween(ws, from, to);
  const suspect =
    tree === place.tree ? beyondRights(place, comparison, all) : all.filter(({ path }) => isOnBoard(path));
  const near = suspect.filter(({ path }) => couldBeTheChats({ ...place, tree }, comparison, join(tree, path)));
  // Gateboard may have written before git moved the file, or after.
  const unmoved = await withoutGitMoves(ws, from, to, await unexplained(ws, near, earlier.at));
  return unexplained(ws, unmoved, earlier.at);
}
