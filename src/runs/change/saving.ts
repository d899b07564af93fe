// Brings a live run's change up to date with its worktree, and saves it on the item's refs.
import { setTimeout as sleep } from 'node:timers/promises';
import { entryFor, type FileChange, pathsOf, sameVersion, type Snapshot } from '../../core/changes';
import { LIMITS } from '../../core/limits';
import { Refusal } from '../../core/refusal';
import { arrivals } from '../../git/arrivals';
import { filesOf } from '../../git/diff';
import { versionsIn } from '../../git/objects';
import { keepTrees } from '../../git/refs';
import { ignoreFlips, takeSnapshot, unkeptChanges } from '../../git/snapshot';
import type { Lease } from '../../store/leases';
import { withChangesLock } from '../../store/lock';
import { inWorktree, type Place } from '../../store/place';
import { Authorship } from './authorship';
import { type Edit, Ledger } from './ledger';
import { readWork, withChange, type Work, works } from './work';

const MOST_BESIDE = 500;

export function placeOfRun<Seen extends Place>(board: Seen, { run, worktree }: Lease): Seen {
  const place = inWorktree(board, worktree);
  if (place) return place;
  throw new Refusal({ kind: 'treeGone', run });
}

/** A bulky file is read once it turns out that the run made it. */
async function look(
  place: Place,
  work: Work,
  seen: Snapshot,
  authorship: () => Authorship,
): Promise<[Snapshot, Authorship]> {
  const keep = [...work.paths, ...authorship().editedPaths()];
  const now = await takeSnapshot(place, 'code', keep);
  const known = authorship();
  if (known.awaitsAnswer()) return sleep(200).then(() => look(place, work, seen, authorship));
  const made = unkeptChanges(place, seen, now).filter(
    (path) =>
      entryFor(now.unkept, path) === 'bulky' &&
      !entryFor(seen.unkept, path) &&
      known.otherwise({ path, before: null }) === 'run',
  );
  return [
    made.length ? await takeSnapshot(place, 'code', [...keep, ...made].slice(0, LIMITS.changedFiles)) : now,
    known,
  ];
}

/** The files that differ between two snapshots, and those that were edited and are as they were. */
async function candidates(
  place: Place,
  seen: Snapshot,
  now: Snapshot,
  edited: readonly string[],
): Promise<FileChange[]> {
  const changes = await filesOf(place, { base: seen.tree, head: now.tree });
  const changed = new Set(pathsOf(changes));
  const others = edited.filter((path) => !changed.has(path));
  const versions = await versionsIn(place, now.tree, others);
  return [
    ...changes,
    ...others.map((path) => ({ path, before: versions.get(path) ?? null, after: versions.get(path) ?? null })),
  ];
}

async function updated(place: Place, lease: Lease, before: Work, watched: boolean): Promise<Work> {
  const { change, live } = before;
  if (!change || live?.run !== lease.run) return before;
  const { seen, readUntil } = live;
  const [now, authorship] = await look(
    place,
    before,
    seen,
    () => new Authorship(place, lease, readUntil, new Set(before.paths), watched),
  );
  const work = { ...structuredClone(before), live: { run: lease.run, seen: now, readUntil: authorship.readUntil } };
  if (work.trouble?.doing === 'save') work.trouble = undefined;
  const edited = authorship.editedPaths();
  for (const path of unkeptChanges(place, seen, now)) {
    const why =
      entryFor(now.unkept, path) ??
      (entryFor(work.unsaved, path) || edited.includes(path) ? undefined : entryFor(seen.unkept, path));
    const own = edited.includes(path) || authorship.otherwise({ path, before: null }) === 'run';
    if (why && own && Object.keys(work.unsaved).length < MOST_BESIDE) work.unsaved[path] = why;
    else if (!why) delete work.unsaved[path];
  }
  const isKnown = (path: string): boolean =>
    !entryFor(now.unkept, path) &&
    (!entryFor(seen.unkept, path) ||
      (Boolean(entryFor(before.unsaved, path)) && !entryFor(work.unsaved, path)) ||
      edited.includes(path));
  const changes = (await candidates(place, seen, now, edited)).filter(({ path }) => isKnown(path));
  if (!changes.length) return work;

  const ledger = new Ledger(place, await filesOf(place, change));
  const arrived = await arrivals(place, seen, now, changes);
  const isFlip = ignoreFlips(place, seen, pathsOf(changes));
  const edits: Edit[] = [];
  for (const file of changes) {
    if (isFlip(file.path, file.after) && !(file.after && edited.includes(file.path))) {
      ledger.forget(file.path);
      continue;
    }
    for (const { author, ...step } of await authorship.stepsOf(file, arrived.get(file.path))) {
      edits.push({ ...step, own: author === 'run' });
      if (author === 'run' && !authorship.guarded && !lease.apart) work.shared.push(step.path);
      if (author !== 'run' && author !== 'nobody' && Object.keys(work.beside).length < MOST_BESIDE)
        work.beside[step.path] = author;
    }
  }
  await ledger.record(edits);
  work.mixed.push(...ledger.mixed);
  work.shared.push(...ledger.mixed);
  work.unguarded ||= !authorship.guarded && !lease.apart && edits.some(({ own }) => own);
  for (const { path, after } of changes.filter(({ path }) => ledger.has(path))) {
    const permissions = entryFor(now.permissions, path) ?? (after ? undefined : entryFor(seen.permissions, path));
    if (permissions) work.permissions[path] = permissions;
  }
  const next = await ledger.changeIn(now.tree, change.base);
  if (next.head !== now.tree) await keepTrees(place, work.item, 'seen', [now.tree]);
  return withChange(place, { ...work, on: now.commit }, next);
}

/** `watched` is false for a time of which the hook's notes are not to be had. */
export function saveChange(board: Place, lease: Lease, watched = true): Promise<Work> {
  return withChangesLock(board, async () => {
    const work = await updated(placeOfRun(board, lease), lease, readWork(board, lease.item), watched);
    works.write(board, work);
    return work;
  });
}

/** The files in which two states of a change differ. */
export function differingPaths(one: readonly FileChange[], other: readonly FileChange[]): string[] {
  const [first, second] = [one, other].map((files) => new Map(files.map((file) => [file.path, file])));
  const differs = (path: string): boolean => {
    const [a, b] = [first?.get(path), second?.get(path)];
    return !a || !b || !sameVersion(a.after, b.after);
  };
  return [...new Set([...pathsOf(one), ...pathsOf(other)])].filter(differs);
}
