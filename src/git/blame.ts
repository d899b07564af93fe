import type { FileChange, Version } from '../core/changes';
import type { Hunk } from '../core/comments';
import { itemsNamedIn } from '../core/trailer';
import type { Place } from '../store/place';
import { hunksOf } from './diff';
import { NESTED_REPOSITORY, resolveCommit } from './objects';
import { asLines, git, gitRecords } from './run';

export interface Origin {
  commit: string;
  subject: string;
  item?: string;
  /** How many of the lines that the fix touched come from this commit. */
  lines: number;
}

const SEARCHED_COMMITS = 30;

function touchedLines({ oldStart, removed }: Hunk): number[] {
  return removed.length > 0 ? removed.map((_, offset) => oldStart + offset) : [oldStart - 1, oldStart];
}

/** Where a line is after `hunks`; nowhere if they removed it. */
function follow(line: number, hunks: Hunk[]): number | undefined {
  const hunk = hunks.findLast(({ oldStart }) => oldStart <= line);
  if (!hunk) return line;
  const past = line - hunk.oldStart - hunk.removed.length;
  return past < 0 ? undefined : hunk.newStart + hunk.added.length + past;
}

/** The commit whose file is most like `before`. It is not HEAD once the fix is committed. */
async function nearestCommit(
  place: Place,
  path: string,
  before: Version,
): Promise<{ commit: string; hunks: Hunk[] } | undefined> {
  const log = await git(place.workDir, ['rev-list', `-${SEARCHED_COMMITS}`, 'HEAD', '--', `:(literal)${path}`]);
  let nearest: { commit: string; hunks: Hunk[]; distance: number } | undefined;
  for (const commit of log.split('\n').filter(Boolean)) {
    const [record = ''] = await gitRecords(place.workDir, ['ls-tree', '-z', commit, '--', `:(literal)${path}`]);
    const [mode = '', type, oid = ''] = record.split(/\s/);
    if (type !== 'blob') continue;
    const after = { mode, blob: oid };
    const hunks = await hunksOf(place, { path, before, after });
    if (!hunks) continue;
    const distance = hunks.reduce((sum, { added, removed }) => sum + added.length + removed.length, 0);
    if (!nearest || distance < nearest.distance) nearest = { commit, hunks, distance };
    if (distance === 0) break;
  }
  return nearest;
}

/** One commit for each touched line that was ever committed. */
async function blame(place: Place, change: FileChange): Promise<string[]> {
  if (!change.before || change.before.mode === NESTED_REPOSITORY) return [];
  const touched = (await hunksOf(place, change))?.flatMap(touchedLines) ?? [];
  const nearest = touched.length > 0 && (await nearestCommit(place, change.path, change.before));
  if (!nearest) return [];
  const wanted = new Set(touched.map((line) => follow(line, nearest.hunks)));
  const output = await git(place.workDir, [
    'blame',
    '--porcelain',
    '--no-textconv',
    '-w',
    nearest.commit,
    '--',
    change.path,
  ]);
  const lines = output.split('\n').map((line) => /^([0-9a-f]{40,64}) \d+ (\d+)/.exec(line));
  return lines.flatMap((match) => (match?.[1] && wanted.has(Number(match[2])) ? [match[1]] : []));
}

/** The commits that wrote the lines which a fix changed, the likeliest first. */
export async function suggestOrigins(place: Place, changes: FileChange[]): Promise<Origin[]> {
  if (!(await resolveCommit(place, 'HEAD'))) return [];
  const counts = new Map<string, number>();
  for (const change of changes)
    for (const commit of await blame(place, change)) counts.set(commit, (counts.get(commit) ?? 0) + 1);
  if (counts.size === 0) return [];
  const format = '--format=%H%n%s%n%B';
  const newestFirst = await gitRecords(
    place.workDir,
    ['log', '-z', '--no-walk', '--no-show-signature', format, '--stdin'],
    { input: asLines([...counts.keys()]) },
  );
  const origins = newestFirst.map((record): Origin => {
    const [commit = '', subject = '', ...message] = record.split('\n');
    const [item] = itemsNamedIn(message.join('\n'));
    return { commit, subject, ...(item ? { item } : {}), lines: counts.get(commit) ?? 0 };
  });
  return origins.sort((a, b) => b.lines - a.lines);
}
