// An item's folder as a commit holds it. Anybody who can push a branch chooses its names and sizes.
import { LOG_FILE } from '../../core/item-files';
import { LIMITS } from '../../core/limits';
import { findObjects, readBlobs } from '../../git/branches';
import { versionsIn } from '../../git/objects';
import { type Away, type Files, keepAway } from '../../store/away';
import { contentMark } from '../../store/journal';
import { withLock } from '../../store/lock';
import { keyIn, type PublicKey } from '../../store/people';
import { BOARD_FOLDER, type Place } from '../../store/place';

const MOST_FILES = 500;
const MOST_BYTES = LIMITS.logBytes + LIMITS.decisionReserveBytes;

export function folderOf(item: string): string {
  return `${BOARD_FOLDER}/items/${item}`;
}

/** On every system, it leads neither upwards nor into git's files. */
export function isPlainName(name: string): boolean {
  return /^[^./\\:\p{Cc}][^/\\:\p{Cc}]{0,200}$/u.test(name);
}

/** By name, such as a blob's id or `COMMIT:path`. What is missing or too large for the board is left out. */
export async function readNamed(place: Place, names: readonly string[]): Promise<Map<string, Buffer>> {
  const found = [...(await findObjects(place, names))].filter(
    ([, one]) => one.type === 'blob' && one.bytes <= MOST_BYTES,
  );
  const blobs = await readBlobs(
    place,
    found.map(([, { id }]) => id),
  );
  return new Map(found.map(([name, { id }]) => [name, blobs.get(id) ?? Buffer.alloc(0)]));
}

/** Links and hidden files are left out. */
export async function filesUnder(place: Place, commit: string | null, folder: string): Promise<Files> {
  const listed = [...(commit ? await versionsIn(place, commit, [folder]) : [])]
    .map(([file, version]) => ({ name: file.slice(folder.length + 1), ...version }))
    .filter(({ name, mode }) => mode.startsWith('100') && name.split('/').every(isPlainName))
    .slice(0, MOST_FILES);
  const blobs = await readNamed(
    place,
    listed.map(({ blob }) => blob),
  );
  return new Map(listed.flatMap(({ name, blob }) => (blobs.has(blob) ? [[name, blobs.get(blob)!] as const] : [])));
}

async function sealingKeys(place: Place, commit: string, log: string): Promise<PublicKey[]> {
  const people = await filesUnder(place, commit, `${BOARD_FOLDER}/people`);
  return [...people].flatMap(([file, content]) => {
    const found = file.endsWith('.pub') ? keyIn(file, content.toString()) : undefined;
    return found && log.includes(found.key) ? found : [];
  });
}

/** Keeps the copy from which the board reads the item. `head` is the checked-out commit. */
export async function copyFolder(
  place: Place,
  away: Pick<Away, 'item' | 'ref' | 'commit' | 'state' | 'own'>,
  head: string | null,
): Promise<Files> {
  const folder = folderOf(away.item);
  const [files, atHead] = await Promise.all([filesUnder(place, away.commit, folder), filesUnder(place, head, folder)]);
  const keys = await sealingKeys(place, away.commit, files.get(LOG_FILE)?.toString() ?? '');
  const committed = [...atHead.values()].map((content) => contentMark(content.toString()));
  await withLock(place, () => keepAway(place, { ...away, keys, committed }, files));
  return files;
}
