// What a pull, a merge, a rebase or a switch of branch did to a worktree. That is nobody's edit.
import { type FileChange, pathsOf, sameVersion, type Snapshot, type Version } from '../core/changes';
import type { Place } from '../store/place';
import { filesOf, type Part } from './diff';
import { mergeFiles } from './merge';
import { versionsIn } from './objects';
import { fromRoot, topOf } from './paths';
import { gitAnswer } from './run';

/** The files of the commits that were written here between two snapshots. Committing an edit must not hide it. */
async function committedHere(place: Place, earlier: Snapshot, now: string): Promise<Set<string>> {
  const known = ['--not', ...(earlier.commit ? [earlier.commit] : []), '--remotes', 'FETCH_HEAD'];
  const options = ['-z', '--no-merges', '--no-renames', '--no-show-signature', '--name-only', '--format=/%at'];
  // Commits are dated in whole seconds.
  const since = Math.floor(earlier.at / 1000);
  const log = await gitAnswer(topOf(place), [
    'log',
    '--ignore-missing',
    `--since=${since} +0000`,
    ...options,
    now,
    ...known,
    '--',
  ]);
  const files = new Set<string>();
  let written = false;
  for (const record of log?.split('\0') ?? []) {
    // A rebase keeps the date on which a commit was written.
    if (record.startsWith('/')) written = Number(record.slice(1)) >= since;
    else if (written) files.add(fromRoot(place, record.replace(/^\n/, '')));
  }
  return files;
}

/** For each of `changes` that git had a part in, the version that the file would have if git alone had changed it. */
export async function arrivals(
  place: Place,
  earlier: Snapshot,
  later: Snapshot,
  changes: readonly FileChange[],
  part: Part = 'code',
): Promise<Map<string, Version | null>> {
  const arrived = new Map<string, Version | null>();
  if (!changes.length) return arrived;
  if (later.commit && earlier.commit !== later.commit) {
    const paths = pathsOf(changes);
    // The earlier commit may have been rewritten and pruned since.
    const old = earlier.commit ? await versionsIn(place, earlier.commit, paths).catch(() => undefined) : undefined;
    const [now, own] = await Promise.all([
      versionsIn(place, later.commit, paths),
      committedHere(place, earlier, later.commit),
    ]);
    const moves = changes
      .map(({ path, before }) => ({ path, before: old?.get(path) ?? null, after: now.get(path) ?? null, onto: before }))
      .filter(({ path, before, after }) => !sameVersion(before, after) && !own.has(path));
    for (const [path, version] of await mergeFiles(place, moves)) arrived.set(path, version);
    for (const { path, after } of moves) if (!arrived.has(path)) arrived.set(path, after);
  }
  if (earlier.merging !== later.merging) {
    const { commit, merging = '' } = later.merging ? later : earlier;
    const base = commit && (await gitAnswer(topOf(place), ['merge-base', commit, merging]));
    const merged = new Set(base ? pathsOf(await filesOf(place, { base, head: merging }, part)) : []);
    for (const { path, after } of changes) if (merged.has(path)) arrived.set(path, after);
  }
  return arrived;
}
