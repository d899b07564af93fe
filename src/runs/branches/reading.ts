// Finds the finishes that other trees of the board hold, and the checked-out one does not. A folder that many branches
// share is read once, and a log that only lags behind the checked-out one is not parsed at all.
import { betterRef, type Finish, finishesAmong, type KnownFinish } from '../../core/elsewhere';
import { LOG_FILE } from '../../core/item-files';
import { orNothing } from '../../core/or-nothing';
import { isDecision } from '../../core/log/events';
import { readLog } from '../../core/log/lines';
import { rivalsIn } from '../../core/log/rivals';
import { isDone } from '../../core/log/trail';
import { preview } from '../../core/text';
import { readBoardFiles } from '../../git/batches';
import { type DifferingFolder, findInFolders } from '../../git/branches';
import type { Board } from '../../store/board';
import { historyOf } from '../../store/item';
import type { Place } from '../../store/place';
import { inSlices } from '../../store/slices';

/** A folder, with a ref whose tree has it. */
interface HeldFolder extends DifferingFolder {
  ref: string;
}

const MAY_FINISH = /"reported"|"done"/;
const MOST_NAME_CHARACTERS = 200;

/** One entry for each folder, with the best of the refs that have it. */
export function distinctFolders(trees: Iterable<[refs: string[], folders: DifferingFolder[]]>): HeldFolder[] {
  const distinct = new Map<string, HeldFolder>();
  for (const [refs, folders] of trees)
    for (const folder of folders) {
      const key = `${folder.folder} ${folder.item}`;
      const known = distinct.get(key);
      const ref = refs.reduce((a, b) => betterRef(folder.item, a, b), known?.ref ?? refs[0] ?? '');
      if (known) known.ref = ref;
      else distinct.set(key, { ...folder, ref });
    }
  return [...distinct.values()];
}

/** A folder's log. One that is missing, or too large for the board, is empty. */
type LogIn = (folder: string | undefined) => string;

export async function logsIn(place: Place, folders: readonly Omit<DifferingFolder, 'item'>[]): Promise<LogIn> {
  const trees = folders.flatMap(({ folder, baseFolder }) => (baseFolder ? [baseFolder, folder] : folder));
  const logs = await readBoardFiles(place, await findInFolders(place, trees, LOG_FILE));
  return (folder) => logs.get(folder ?? '')?.toString() ?? '';
}

function finishesIn(board: Board, item: string, text: string, baseText: string): Finish[] {
  const baseLines = new Set(baseText.split(/\r?\n/));
  if (!text.split(/\r?\n/).some((line) => MAY_FINISH.test(line) && !baseLines.has(line))) return [];
  const log = readLog(text);
  const { state, stranded } = historyOf(board, item, log);
  const { status, report, trail } = state;
  const standing = trail.findLast((event) =>
    status === 'done' ? isDone(event) : event.type === 'reported' && event.data.run === report?.run,
  );
  const rivals = status === 'in-progress' ? rivalsIn(state).map(({ run }) => run) : [];
  const progress = trail.filter((event) => isDecision(event) || event.type === 'withdrawn').length;
  const held = readLog(baseText).entries;
  return finishesAmong([...log.entries.values()])
    .filter(({ id }) => !held.has(id) && !stranded.includes(id))
    .map((event) => ({
      item,
      event: event.id,
      state: event.type === 'reported' ? 'reported' : 'done',
      run: event.type === 'reported' ? event.data.run : event === standing ? report?.run : undefined,
      by: preview(event.actor.name, MOST_NAME_CHARACTERS),
      at: event.at,
      stands: event === standing || (event.type === 'reported' && rivals.includes(event.data.run)),
      progress,
    }));
}

/** A log that cannot be read says nothing, as a broken file on another branch is not this one's problem. */
export async function readFinishes(board: Board, folders: readonly HeldFolder[], logIn: LogIn): Promise<KnownFinish[]> {
  const found: KnownFinish[] = [];
  await inSlices(folders, ({ item, folder, baseFolder, ref }) => {
    for (const finish of orNothing(() => finishesIn(board, item, logIn(folder), logIn(baseFolder))) ?? [])
      found.push({ ...finish, ref });
  });
  return found;
}
