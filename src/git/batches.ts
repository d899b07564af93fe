// Asks one git process about many objects, and reads what its batch commands print.
import { LIMITS } from '../core/limits';
import type { Place } from '../store/place';
import { topOf } from './paths';
import { asLines, gitBytes } from './run';

export interface FoundObject {
  id: string;
  type: string;
  bytes: number;
}

type Difference = Record<'path' | 'baseMode' | 'mode' | 'baseId' | 'id', string>;

const COLON = 0x3a;
const OBJECT_LINE = /^([0-9a-f]+) (\w+) (\d+)$/;

/** A partial clone would fetch what it lacks, and might ask for a password. */
export function offline(place: Place, args: string[], lines?: readonly string[]): Promise<Buffer> {
  const env = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_FLUSH: '0' };
  return gitBytes(topOf(place), args, { env, input: lines && asLines(lines) });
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

/** The content of what was found, under the same names. What is no file, or too large for the board, is left out. */
export async function readBoardFiles(
  place: Place,
  found: ReadonlyMap<string, FoundObject>,
): Promise<Map<string, Buffer>> {
  const most = LIMITS.logBytes + LIMITS.decisionReserveBytes;
  const files = [...found].filter(([, { type, bytes }]) => type === 'blob' && bytes <= most);
  const ids = [...new Set(files.map(([, { id }]) => id))];
  if (!ids.length) return new Map();
  const blobs = objectsInBatch(await offline(place, ['cat-file', '--batch', '--buffer'], ids), ids, 'blob');
  return new Map(files.map(([name, { id }]) => [name, blobs.get(id) ?? Buffer.alloc(0)]));
}

/** Every file of each tree, at any depth. */
export async function filesInTrees(place: Place, trees: readonly string[]): Promise<Map<string, Difference[]>> {
  const lines = [...new Set(trees)].map((tree) => `${emptyTreeLike(tree)} ${tree}`);
  return new Map(
    lines.length ? rawDiffs(await offline(place, ['diff-tree', '--stdin', '-z', '-r', '--no-renames'], lines)) : [],
  );
}
