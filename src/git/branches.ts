// Reads the board as other branches hold it. More branches start no more git processes.
import { BOARD_FOLDER, type Place } from '../store/place';
import { emptyTreeLike, findObjects, type FoundObject, offline, rawDiffs } from './batches';

/** An item's folder in one tree, and in the tree that it is compared with, where that has it. */
export interface DifferingFolder {
  item: string;
  folder: string;
  baseFolder?: string;
}

const FOLDER_MODE = '040000';

/** The commit of each branch and remote-tracking branch, by ref. */
export async function branchTips(place: Place): Promise<Map<string, string>> {
  const format = '--format=%(refname) %(objectname)';
  const lines = (await offline(place, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])).toString().split('\n');
  const tips = lines.filter(Boolean).map((line) => line.split(' ') as [string, string]);
  return new Map(tips.filter(([ref]) => !ref.endsWith('/HEAD')));
}

/** The file of this name in each folder. Git gives up at one that a partial clone lacks, so then those are left out. */
export async function findInFolders(
  place: Place,
  folders: readonly string[],
  file: string,
): Promise<Map<string, FoundObject>> {
  const find = async (some: readonly string[]): Promise<Map<string, FoundObject>> => {
    const found = await findObjects(
      place,
      some.map((folder) => `${folder}:${file}`),
    );
    return new Map([...found].map(([name, object]) => [name.slice(0, name.indexOf(':')), object]));
  };
  return find(folders).catch(async () => {
    const listing = await offline(place, ['rev-list', '--objects', '--missing=allow-any', '--stdin'], folders);
    // Each folder comes with no name, and then those of its files that are here.
    const listed = listing.toString().split(/^(?=\w+ $)/m);
    return find(listed.flatMap((lines) => (lines.includes(` ${file}\n`) ? lines.slice(0, lines.indexOf(' ')) : [])));
  });
}

/** The tree of the board's items in each commit that has one. */
export async function itemTrees(place: Place, commits: readonly string[]): Promise<Map<string, string>> {
  const nameIn = (commit: string): string => `${commit}:${place.prefix}${BOARD_FOLDER}/items`;
  const found = await findObjects(place, commits.map(nameIn));
  return new Map(
    commits.flatMap((commit) => {
      const object = found.get(nameIn(commit));
      return object?.type === 'tree' ? [[commit, object.id]] : [];
    }),
  );
}

/** For each tree, the folders that its base lacks or has otherwise. A base of '' is empty. No folder is opened. */
export async function differingFolders(
  place: Place,
  pairs: readonly { base: string; tree: string }[],
): Promise<Map<string, DifferingFolder[]>> {
  const byTree = new Map<string, DifferingFolder[]>();
  if (!pairs.length) return byTree;
  const args = ['diff-tree', '--stdin', '-z', '--no-renames', '--diff-filter=AM'];
  const lines = pairs.map(({ base, tree }) => `${base || emptyTreeLike(tree)} ${tree}`);
  for (const [tree, differences] of rawDiffs(await offline(place, args, lines))) {
    const folders = differences.flatMap(({ path, baseMode, mode, baseId, id }) =>
      mode === FOLDER_MODE ? { item: path, folder: id, baseFolder: baseMode === mode ? baseId : undefined } : [],
    );
    byTree.set(tree, folders);
  }
  return byTree;
}
