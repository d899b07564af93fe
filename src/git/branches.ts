// Reads the board as other branches hold it. Each function starts one git, however many branches there are.
import { BOARD_FOLDER, type Place } from '../store/place';
import { topOf } from './paths';
import { gitBytes } from './run';

/** An item's folder in one tree, and in the tree that it is compared with, where that has it. */
export interface DifferingFolder {
  item: string;
  folder: string;
  baseFolder?: string;
}

export interface FoundObject {
  id: string;
  type: string;
  bytes: number;
}

type Difference = Record<'path' | 'baseMode' | 'mode' | 'baseId' | 'id', string>;

const FOLDER_MODE = '040000';
const COLON = 0x3a;
const OBJECT_LINE = /^([0-9a-f]+) (\w+) (\d+)$/;

/** A partial clone would fetch what it lacks, and might ask for a password. */
export function offline(place: Place, args: string[], lines?: readonly string[]): Promise<Buffer> {
  const env = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_FLUSH: '0' };
  return gitBytes(topOf(place), args, { env, input: lines?.map((line) => `${line}\n`).join('') });
}

/** The commit of each branch and remote-tracking branch, by ref. */
export async function branchTips(place: Place): Promise<Map<string, string>> {
  const format = '--format=%(refname) %(objectname)';
  const lines = (await offline(place, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])).toString().split('\n');
  const tips = lines.filter(Boolean).map((line) => line.split(' ') as [string, string]);
  return new Map(tips.filter(([ref]) => !ref.endsWith('/HEAD')));
}

/** By name, such as `TREE:path`. What the clone lacks is missing. */
export async function findObjects(place: Place, names: Iterable<string>): Promise<Map<string, FoundObject>> {
  const asked = [...new Set(names)];
  if (!asked.length) return new Map();
  const lines = (await offline(place, ['cat-file', '--batch-check', '--buffer'], asked)).toString().split('\n');
  return new Map(
    asked.flatMap((name, at) => {
      const [, id, type = '', bytes] = OBJECT_LINE.exec(lines[at] ?? '') ?? [];
      return id ? [[name, { id, type, bytes: Number(bytes) }]] : [];
    }),
  );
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

/** Git knows these without having stored them. */
export function emptyTreeLike(id: string): string {
  return id.length === 40
    ? '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
    : '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321';
}

/** Reads what `diff-tree --stdin -z` prints for pairs of trees, by the second of each pair. */
export function* rawDiffs(output: Buffer): Generator<[tree: string, differences: Difference[]]> {
  let at = 0;
  const upTo = (end: string): string => output.toString('utf8', at, (at = output.indexOf(end, at) + 1 || Infinity) - 1);
  // Git repeats each pair on a line, and then gives a record that starts with a colon for each difference.
  while (at < output.length) {
    const [, tree = ''] = upTo('\n').split(' ');
    const differences: Difference[] = [];
    while (output[at] === COLON) {
      const [baseMode = '', mode = '', baseId = '', id = ''] = upTo('\0').slice(1).split(' ');
      differences.push({ path: upTo('\0'), baseMode, mode, baseId, id });
    }
    yield [tree, differences];
  }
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

/** Reads what `cat-file --batch` prints for these names. What is missing, or of another type, is left out. */
export function objectsInBatch(output: Buffer, names: readonly string[], type: 'blob' | 'tree'): Map<string, Buffer> {
  const found = new Map<string, Buffer>();
  let at = 0;
  for (const name of names) {
    const end = output.indexOf('\n', at);
    const [, , kind, size] = OBJECT_LINE.exec(output.toString('utf8', at, end)) ?? [];
    at = end + 1 + (size ? Number(size) + 1 : 0);
    if (kind === type) found.set(name, output.subarray(end + 1, at - 1));
  }
  return found;
}

/** By id. */
export async function readBlobs(place: Place, ids: Iterable<string>): Promise<Map<string, Buffer>> {
  const asked = [...new Set(ids)];
  if (!asked.length) return new Map();
  return objectsInBatch(await offline(place, ['cat-file', '--batch', '--buffer'], asked), asked, 'blob');
}

/** Every file of each tree, at any depth. */
export async function filesInTrees(place: Place, trees: readonly string[]): Promise<Map<string, Difference[]>> {
  const lines = [...new Set(trees)].map((tree) => `${emptyTreeLike(tree)} ${tree}`);
  return new Map(
    lines.length ? rawDiffs(await offline(place, ['diff-tree', '--stdin', '-z', '-r', '--no-renames'], lines)) : [],
  );
}
