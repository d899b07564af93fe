// Items' folders as commits hold them. Anybody who can push a branch chooses their names and sizes.
import { LOG_FILE } from '../../core/item-files';
import { filesInTrees, findObjects, readBoardFiles } from '../../git/batches';
import { fromTop } from '../../git/paths';
import { type Away, type Files, keepAway } from '../../store/away';
import { logError } from '../../store/error-log';
import { contentMark } from '../../store/journal';
import { withLock } from '../../store/lock';
import { keyIn } from '../../store/people';
import { BOARD_FOLDER, type Place } from '../../store/place';
import { inSlices } from '../../store/slices';

export type Copy = Pick<Away, 'item' | 'commit' | 'state' | 'own'>;

const MOST_FILES = 500;
const PEOPLE = `${BOARD_FOLDER}/people`;

export function folderOf(item: string): string {
  return `${BOARD_FOLDER}/items/${item}`;
}

/** On every system, it leads neither upwards nor into git's files. */
export function isPlainName(name: string): boolean {
  return /^[^./\\:\p{Cc}][^/\\:\p{Cc}]{0,200}$/u.test(name);
}

/** By name, such as a blob's id or `COMMIT:path`. What is missing or too large for the board is left out. */
export async function readNamed(place: Place, names: readonly string[]): Promise<Map<string, Buffer>> {
  return readBoardFiles(place, await findObjects(place, names));
}

/** Gives a reader of these folders, with four git processes for any number. Links and hidden files are left out. */
export async function readFolders(
  place: Place,
  folders: readonly (readonly [commit: string | null, folder: string])[],
): Promise<(commit: string | null, folder: string) => Files> {
  const nameOf = (commit: string | null, folder: string): string => `${commit}:${fromTop(place, folder)}`;
  const found = await findObjects(
    place,
    folders.flatMap(([commit, folder]) => (commit ? nameOf(commit, folder) : [])),
  );
  const trees = [...found.values()].flatMap(({ id, type }) => (type === 'tree' ? id : []));
  const listed = new Map(
    [...(await filesInTrees(place, trees))].map(([tree, files]) => [
      tree,
      files
        .filter(({ path, mode }) => mode.startsWith('100') && path.split('/').every(isPlainName))
        .slice(0, MOST_FILES),
    ]),
  );
  const blobs = await readNamed(
    place,
    [...listed.values()].flat().map(({ id }) => id),
  );
  return (commit, folder) => {
    const files = listed.get(found.get(nameOf(commit, folder))?.id ?? '') ?? [];
    return new Map(files.flatMap(({ path, id }) => (blobs.has(id) ? [[path, blobs.get(id)!] as const] : [])));
  };
}

/** Keeps the copies from which the board reads these items. `head` is the checked-out commit. */
export async function copyFolders(place: Place, copies: readonly Copy[], head: string | null): Promise<void> {
  const read = await readFolders(
    place,
    copies.flatMap(
      ({ item, commit }) =>
        [
          [commit, folderOf(item)],
          [commit, PEOPLE],
          [head, folderOf(item)],
        ] as const,
    ),
  );
  const keep = (copy: Copy): void => {
    const files = read(copy.commit, folderOf(copy.item));
    const log = files.get(LOG_FILE)?.toString() ?? '';
    const keys = [...read(copy.commit, PEOPLE)]
      .flatMap(([file, content]) => (file.endsWith('.pub') && keyIn(file, content.toString())) || [])
      .filter(({ key }) => log.includes(key));
    const committed = [...read(head, folderOf(copy.item)).values()].map((content) => contentMark(content.toString()));
    try {
      keepAway(place, { ...copy, keys, committed }, files);
    } catch (error) {
      logError(place, `copying ${copy.item} from its branch`, error);
    }
  };
  if (copies.length) await withLock(place, () => inSlices(copies, keep));
}
