// A done names one change, which the range may hold as one commit or, on a pull request's branch, as several. A span is
// a stretch of history that could be that change. Only its content says whether it is.
import type { FileChange } from '../../core/changes';
import { patchIdFrom } from '../../git/diff';
import { commitsIn, filesOfEach, patchesOfEach } from '../../git/history';
import { changeBetween, codeIn, type Range, type RangeCommit } from './range';

interface Stretch {
  /** The commit that it starts from, if any. */
  base?: string;
  /** The commit that it ends in. Its trailers name the span's items. */
  last: RangeCommit;
  /** Its commits with that trailer, `last` included. */
  commits: RangeCommit[];
}

export interface Span extends Stretch {
  files: FileChange[];
  /** The `patch` of these of its files. */
  patchOf(files: readonly FileChange[]): string;
}

/** Of one item, in one span. Each pair of them costs a diff. */
const MOST_COMMITS = 100;

function reachedFrom({ commits }: Range, start: string): Set<string> {
  const reached = new Set([start]);
  for (const id of reached) for (const parent of commits.get(id)?.parents ?? []) reached.add(parent);
  return reached;
}

/** An item's branch starts before one of its commits, or at the last that was merged into it. */
function stretchesTo(range: Range, last: RangeCommit): Stretch[] {
  const stretches: Stretch[] = [{ base: last.parents[0], last, commits: [last] }];
  const [item, other] = last.items;
  if (other !== undefined) return stretches;
  const isOwn = ({ items }: RangeCommit): boolean => items.length === 1 && items[0] === item;
  const chain: RangeCommit[] = [];
  for (let at: RangeCommit | undefined = last; at; at = range.commits.get(at.parents[0] ?? '')) {
    if (at.items.length && !isOwn(at)) break;
    chain.push(at);
  }
  const own = chain.filter(isOwn).slice(0, MOST_COMMITS);
  for (const at of chain.slice(0, chain.indexOf(own.at(-1)!) + 1)) {
    if (at !== last && isOwn(at))
      stretches.push({ base: at.parents[0], last, commits: own.slice(0, own.indexOf(at) + 1) });
    for (const base of at.parents.slice(1)) {
      const before = reachedFrom(range, base);
      stretches.push({ base, last, commits: own.filter(({ id }) => !before.has(id)) });
    }
  }
  return stretches;
}

/** For each of these commits in turn, the spans that end in it, of which the first is the commit alone. */
export async function spansTo(range: Range, ends: readonly RangeCommit[]): Promise<Span[]> {
  const stretches = ends.flatMap((last) => stretchesTo(range, last));
  const changes = stretches.map(({ base, last }) => changeBetween(range.trees, base, last.id));
  const [changed, patches] = await Promise.all([filesOfEach(range, changes), patchesOfEach(range, changes)]);
  return stretches.map((stretch, at) => {
    const [files, parts] = [codeIn(changed[at]!), patches[at]!];
    if (parts.length !== files.length)
      throw new Error(`Git's patch of ${stretch.last.id} does not match its list of files.`);
    const patchOf = (some: readonly FileChange[]): string => {
      const wanted = new Set(some);
      return patchIdFrom(parts.filter((_part, index) => wanted.has(files[index]!)).join(''));
    };
    return { ...stretch, files, patchOf };
  });
}

/**
 * A span's content is compared with its base alone, so it cannot show that it undoes what came in after that base: a
 * commit of A, or the later part of a span that is `named` already.
 */
export async function hidesCommits(range: Range, { base, last }: Span, named: readonly Span[]): Promise<boolean> {
  if (base === last.parents[0]) return false;
  const inside = new Set((await commitsIn(range, [last.id, ...(base ? [`^${base}`] : [])])).map(({ id }) => id));
  const isCut = (other: Span): boolean => inside.has(other.last.id) && other.commits.some(({ id }) => !inside.has(id));
  return [...inside].some((id) => !range.commits.has(id)) || named.some(isCut);
}
