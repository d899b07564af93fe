// Finds an item's change among commits: on its own branch, or in a history into which a host has merged, squashed or
// rebased that branch. Commit ids do not survive those, so the commits are told by their trailer, and by the `patch`.
import { LOG_FILE } from '../../core/item-files';
import type { LoggedEvent } from '../../core/log/events';
import type { Reported } from '../../core/log/trail';
import { itemsNamedIn, TRAILER } from '../../core/trailer';
import { filesOf, patchIdOf } from '../../git/diff';
import { isInHistory, treeOf } from '../../git/objects';
import { fromTop, topOf } from '../../git/paths';
import { gitRecords } from '../../git/run';
import { DAY_MS } from '../../store/local-state';
import type { Place } from '../../store/place';
import type { Carried } from '../change/on-branch';
import { folderOf, readNamed } from './folders';

interface Commit {
  id: string;
  parents: string[];
  isItems: boolean;
}

const MOST_COMMITS = 100;
const MOST_ENDS = 10;

/** The last report of an implementation that names its change. */
export function lastReportIn(events: readonly LoggedEvent[], run?: string): Reported | undefined {
  return events.findLast(
    (event): event is Reported =>
      event.type === 'reported' && event.data.change !== undefined && (run ?? event.data.run) === event.data.run,
  );
}

async function commitsOf(place: Place, item: string, ...args: string[]): Promise<Commit[]> {
  const log = ['log', '-z', '--no-show-signature', '--no-notes', '--no-follow', '--format=%H %P%n%B', ...args];
  return (await gitRecords(topOf(place), log)).map((record) => {
    const [id = '', ...parents] = (record.split('\n', 1)[0] ?? '').trim().split(' ');
    return { id, parents, isItems: itemsNamedIn(record).includes(item) };
  });
}

/** Newest first, by first parents. */
function lineFrom(place: Place, item: string, commit: string, without: readonly string[] = []): Promise<Commit[]> {
  return commitsOf(place, item, '--first-parent', `-${MOST_COMMITS}`, commit, '--not', ...without, '--');
}

/** The change that a line of commits makes, but for what its merges have brought from the branch that it came from. */
async function changeAlong(place: Place, line: readonly Commit[]): Promise<Carried> {
  const [commit, first] = [line[0]!.id, line.at(-1)!];
  let on = first.parents[0] ?? null;
  for (const merged of line
    .slice(0, -1)
    .toReversed()
    .flatMap(({ parents }) => parents.slice(1)))
    if (on && (await isInHistory(place, on, merged)) && !(await isInHistory(place, first.id, merged))) on = merged;
  const [base, head] = await Promise.all([treeOf(place, on), treeOf(place, commit)]);
  return { base, head, on, commit, patch: await patchIdOf(place, { base, head }) };
}

/** From each of the item's commits, newest first, up to the start of the line. */
async function matchAlong(
  place: Place,
  line: readonly Commit[],
  patches: readonly string[],
): Promise<(Carried & { commits: number }) | undefined> {
  for (const [at, { isItems }] of line.entries()) {
    const found = isItems || !at ? await changeAlong(place, line.slice(0, at + 1)) : undefined;
    if (found && patches.includes(found.patch)) return { ...found, commits: at + 1 };
  }
  return undefined;
}

function downToFirstOfItem(line: readonly Commit[]): Commit[] {
  return line.slice(0, line.findLastIndex(({ isItems }) => isItems) + 1);
}

/** All that the item's branch holds from its first commit on, whoever added to it. */
export async function carriedOnBranch(
  place: Place,
  item: string,
  tip: string,
  { patches, mainLines }: { patches: readonly string[]; mainLines: readonly string[] },
): Promise<Carried | undefined> {
  const own = mainLines.length ? downToFirstOfItem(await lineFrom(place, item, tip, mainLines)) : [];
  const whole = own.length ? await changeAlong(place, own) : undefined;
  if (whole && (await filesOf(place, whole)).length) return whole;
  const line = downToFirstOfItem(await lineFrom(place, item, tip));
  return line.length ? ((await matchAlong(place, line, patches)) ?? changeAlong(place, line)) : undefined;
}

/**
 * Whether a change is the last report's. A run on the checked-out branch reports only what it adds, so the commits under
 * that may be an earlier report's.
 */
export async function isAsReported(
  place: Place,
  item: string,
  found: Carried,
  events: readonly LoggedEvent[],
): Promise<boolean> {
  const patches = events.flatMap(({ type, data }) => (type === 'reported' && data.change?.patch) || []);
  if (found.patch === patches.at(-1)) return true;
  let line = await lineFrom(place, item, found.commit, found.on ? [found.on] : []);
  for (let wanted = patches.slice(-1); line.length; wanted = patches) {
    const part = await matchAlong(place, line, wanted);
    if (!part) return false;
    line = line.slice(part.commits);
  }
  return true;
}

/** Nothing, where that history lacks the reported change, also if it has the item's folder. */
export async function carriedInHistory(
  place: Place,
  item: string,
  tip: string,
  { at, data }: Reported,
  patches: readonly string[],
): Promise<Carried | undefined> {
  const file = fromTop(place, `${folderOf(item)}/${LOG_FILE}`);
  const holding = async (commits: readonly string[]): Promise<string[]> => {
    const logs = await readNamed(
      place,
      commits.map((commit) => `${commit}:${file}`),
    );
    return commits.filter((commit) => logs.get(`${commit}:${file}`)?.includes(data.change?.patch ?? ''));
  };
  if (!(await holding([tip])).length) return undefined;
  // The date only spares a walk through all history. A squash may have lost the trailer, but it brings the report.
  const since = [
    `-${MOST_ENDS}`,
    `--max-age=${Math.floor(Math.max(0, (Date.parse(at) || 0) - 7 * DAY_MS) / 1000)}`,
    tip,
  ];
  const [named, bringing] = await Promise.all([
    commitsOf(place, item, '-F', `--grep=${TRAILER}: ${item}`, ...since, '--'),
    commitsOf(place, item, `-S${data.change?.patch}`, ...since, '--', `:(literal)${file}`),
  ]);
  let differing: Carried | undefined;
  for (const end of await holding([...new Set([...named, ...bringing].map(({ id }) => id))])) {
    const line = await lineFrom(place, item, end);
    const found = await matchAlong(place, line, patches);
    if (found) return found;
    if (differing || !line[0]?.isItems) continue;
    const last = await changeAlong(place, line.slice(0, 1));
    if ((await filesOf(place, last)).length) differing = last;
  }
  return differing;
}
