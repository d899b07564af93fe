// A done names one change, which the range may hold as one commit or, on a pull request's branch, as several. A span is
// a stretch of history that could be that change. Only its `patch` says whether it is.
import { type Change, type FileChange, pathsOf } from '../../core/changes';
import { patchIdFrom } from '../../git/diff';
import { filesOfEach, patchesOfEach } from '../../git/history';
import { codeIn, type Range, type RangeCommit } from './range';

export interface Span {
  /** The commit that it ends in. Its trailers name the span's items. */
  last: RangeCommit;
  /** Its commits with that trailer, `last` included. */
  commits: RangeCommit[];
  files: FileChange[];
  /** The `patch` of these of its files. */
  patchOf(paths: readonly string[]): string;
}

/** Of one item, in one span. Each pair of them costs a diff. */
const MOST_COMMITS = 100;

function reachedFrom({ commits }: Range, start: string): Set<string> {
  const reached = new Set([start]);
  for (const id of reached) for (const parent of commits.get(id)?.parents ?? []) reached.add(parent);
  return reached;
}

/** An item's branch starts before one of its commits, or at the last that was merged into it. */
function stretchesTo(range: Range, last: RangeCommit): { change: Change; commits: RangeCommit[] }[] {
  const stretches = [{ change: last.change, commits: [last] }];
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
      stretches.push({ change: { ...last.change, base: at.change.base }, commits: own.slice(0, own.indexOf(at) + 1) });
    for (const merged of at.parents.slice(1)) {
      const before = reachedFrom(range, merged);
      const change = { ...last.change, base: range.trees.get(merged)! };
      stretches.push({ change, commits: own.filter(({ id }) => !before.has(id)) });
    }
  }
  return stretches;
}

/** For each of these commits in turn, the spans that end in it, of which the first is the commit alone. */
export async function spansTo(range: Range, ends: readonly RangeCommit[]): Promise<Span[]> {
  const stretches = ends.flatMap((last) => stretchesTo(range, last).map((stretch) => ({ ...stretch, last })));
  const changes = stretches.map(({ change }) => change);
  const [changed, patches] = await Promise.all([filesOfEach(range, changes), patchesOfEach(range, changes)]);
  return stretches.map(({ last, commits }, at) => {
    const files = codeIn(changed[at]!);
    const [paths, parts] = [pathsOf(files), patches[at]!];
    const patchOf = (some: readonly string[]): string => {
      const wanted = new Set(some);
      return patchIdFrom(parts.filter((_part, index) => wanted.has(paths[index]!)).join(''));
    };
    if (parts.length !== paths.length) throw new Error(`Git's patch of ${last.id} does not match its list of files.`);
    return { last, commits, files, patchOf };
  });
}
