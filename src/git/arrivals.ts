// What a pull, a merge, a rebase or a switch of branch did to a worktree. That is nobody's edit. A commit that was
// written here in the same time is not such a move, or committing an edit would hide it.
import { type FileChange, pathsOf, sameVersion, type Snapshot, type Version } from '../core/changes';
import type { Place } from '../store/place';
import { mergeFiles } from './merge';
import { versionsIn } from './objects';
import { topOf } from './paths';
import { gitAnswer } from './run';

type Move = [from: string | null, to: string | null];

async function incoming(place: Place, ours: string | null, theirs: string): Promise<Move> {
  return [(ours && (await gitAnswer(topOf(place), ['merge-base', ours, theirs]))) ?? null, theirs];
}

/** The commits that were written since a snapshot and have come from no remote, each with its parents. */
async function writtenHere(place: Place, { at, commit }: Snapshot, now: string): Promise<Map<string, string[]>> {
  // Commits are dated in whole seconds. A rebase keeps the date on which one was written.
  const since = Math.floor(at / 1000);
  const options = ['--ignore-missing', '--no-show-signature', `--since=${since} +0000`, '--format=%at %H %P'];
  const log = await gitAnswer(topOf(place), [
    'log',
    ...options,
    now,
    '--not',
    ...(commit ? [commit] : []),
    '--remotes',
    'FETCH_HEAD',
    '--',
  ]);
  const commits = log?.split('\n').map((line) => line.trim().split(' ')) ?? [];
  return new Map(commits.flatMap(([date, id = '', ...parents]) => (Number(date) >= since ? [[id, parents]] : [])));
}

async function movesBetween(place: Place, earlier: Snapshot, later: Snapshot): Promise<Move[]> {
  const moves: Move[] = [];
  if (later.commit && later.commit !== earlier.commit) {
    const written = await writtenHere(place, earlier, later.commit);
    const brought = [...written.values()]
      .flat()
      .filter((id) => !written.has(id) && id !== earlier.commit && id !== earlier.merging);
    if (!written.has(later.commit)) moves.push([earlier.commit, later.commit]);
    else for (const id of new Set(brought)) moves.push(await incoming(place, earlier.commit, id));
  }
  if (later.merging && later.merging !== earlier.merging)
    moves.push(await incoming(place, later.commit, later.merging));
  if (earlier.merging && !later.merging && earlier.commit === later.commit)
    moves.push([earlier.merging, (await incoming(place, earlier.commit, earlier.merging))[0]]);
  return moves;
}

/** For each of `changes` that git had a part in, the version that the file would have if git alone had changed it. */
export async function arrivals(
  place: Place,
  earlier: Snapshot,
  later: Snapshot,
  changes: readonly FileChange[],
): Promise<Map<string, Version | null>> {
  const arrived = new Map<string, Version | null>();
  // A commit may have been rewritten and pruned since.
  const filesIn = async (commit: string | null): Promise<Map<string, Version> | undefined> =>
    commit ? versionsIn(place, commit, pathsOf(changes)).catch(() => undefined) : undefined;
  for (const move of changes.length ? await movesBetween(place, earlier, later) : []) {
    const [from, to] = await Promise.all(move.map(filesIn));
    const moved = changes.filter(({ path }) => !sameVersion(from?.get(path), to?.get(path)));
    const merged = await mergeFiles(
      place,
      moved.map(({ path, before }) => {
        const onto = arrived.has(path) ? (arrived.get(path) ?? null) : before;
        return { path, before: from?.get(path) ?? null, after: to?.get(path) ?? null, onto };
      }),
    );
    // Where that conflicts, git has left markers, or was made to overwrite the file.
    for (const { path, after } of moved) arrived.set(path, merged.has(path) ? (merged.get(path) ?? null) : after);
  }
  return arrived;
}
