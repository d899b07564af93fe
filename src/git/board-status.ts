// The board's own uncommitted files, and what they mean for a switch of branches.
import { BOARD_FOLDER, type Place } from '../store/place';
import { emptyTreeLike, findObjects, offline, rawDiffs } from './batches';
import { pathspecOf } from './diff';
import { fromRoot, fromTop, topOf } from './paths';
import { gitRecords } from './run';

export interface Uncommitted {
  /** From the board's root. */
  path: string;
  /** The blob in the index, or zeros where it is staged as deleted. An untracked file has none. */
  staged?: string;
  /** It is gone from the disk, and that is not staged. Git takes such a file for unchanged when it switches. */
  missing: boolean;
}

/** Tracked files come first, and a few are enough to tell. */
const MOST_COMPARED = 60;

/** Staged, changed or untracked, and not ignored. A file with a conflict is left out. */
export async function uncommittedOfBoard(place: Place): Promise<Uncommitted[]> {
  const folder = pathspecOf(place, 'board');
  const args = ['status', '--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--', folder];
  return (await gitRecords(topOf(place), args)).flatMap((record): Uncommitted[] => {
    const [kind, state, ...fields] = record.split(' ');
    if (kind === '?') return [{ path: fromRoot(place, record.slice(2)), missing: false }];
    if (kind !== '1') return [];
    return [{ path: fromRoot(place, fields.slice(6).join(' ')), staged: fields[5], missing: state === '.D' }];
  });
}

/**
 * Of these commits, the ones to which git would refuse to switch because of those files. Git carries a file along if the
 * other commit has it as this one does, or as it is staged.
 */
export async function stoppedSwitches(
  place: Place,
  files: readonly Uncommitted[],
  commits: readonly string[],
): Promise<string[]> {
  const compared = files.filter(({ missing }) => !missing).slice(0, MOST_COMPARED);
  if (!compared.length) return [];
  const boardIn = (commit: string): string => `${commit}:${fromTop(place, BOARD_FOLDER)}`;
  const boards = await findObjects(place, ['HEAD', ...commits].map(boardIn));
  const treeIn = (commit: string): string => boards.get(boardIn(commit))?.id ?? emptyTreeLike(commits[0] ?? '');
  const others = new Set(commits.map(treeIn).filter((tree) => tree !== treeIn('HEAD')));
  if (!others.size) return [];
  const staged = new Map(compared.map((file) => [file.path.slice(BOARD_FOLDER.length + 1), file.staged]));
  const args = ['--literal-pathspecs', 'diff-tree', '--stdin', '-r', '-z', '--no-renames', '--', ...staged.keys()];
  const pairs = [...others].map((tree) => `${treeIn('HEAD')} ${tree}`);
  const stopped = new Set(
    [...rawDiffs(await offline(place, args, pairs))]
      .filter(([, differences]) => differences.some(({ path, id }) => staged.has(path) && staged.get(path) !== id))
      .map(([tree]) => tree),
  );
  return commits.filter((commit) => stopped.has(treeIn(commit)));
}
