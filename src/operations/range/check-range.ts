// For a team's CI: whether each commit that names an item is what a person approved and confirmed. It reads only git's
// objects, so nothing of the project runs, and no state of this clone counts.
import { pathsOf } from '../../core/changes';
import type { Done } from '../../core/log/dones';
import { type Explained, explained } from '../../core/refusal';
import { filesOfEach, foldersIn, mergesWithOwnCode } from '../../git/history';
import type { PublicKey } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { unsealedBoardFiles } from './board-files';
import { itemsOf, type RangeItem } from './items';
import { keysOf, type RangeKeys } from './keys';
import { donesNaming, flawsOfNamed, flawsOfScope, flawsOfUnnamed, whyUnconfirmed } from './matching';
import { codeIn, type Range, type RangeCommit, readRange } from './range';
import { hidesCommits, type Span, spansTo } from './spans';

export interface CommitVerdict {
  commit: string;
  subject: string;
  items: string[];
  /** `unchecked` has code that no done of this board can speak for. `no-code` is a plain merge, or changes only the board. */
  verdict: 'confirmed' | 'failed' | 'unchecked' | 'no-code';
}

export interface RangeCheck {
  from: string;
  to: string;
  commits: CommitVerdict[];
  /** How many commits carry no trailer, with code or without. */
  withoutTrailer: number;
  addedKeys: PublicKey[];
  retiredKeys: RangeKeys['retired'];
  /** What it changes in the board's folder, besides items' own files and added keys or retirements. */
  boardFiles: string[];
  problems: (Explained & { commit?: string; id?: string; file?: string })[];
}

function itemsIn(commit: RangeCommit, items: Map<string, RangeItem>): RangeItem[] {
  return commit.items.flatMap((id) => items.get(id) ?? []);
}

/** Another board of the repository has its own check. */
async function withoutOtherBoards(range: Range, items: Map<string, RangeItem>): Promise<RangeCommit[]> {
  const commits = [...range.commits.values()];
  const unknown = commits.flatMap((commit) => commit.items.filter((id) => !items.has(id)));
  const own = `${range.prefix}${BOARD_FOLDER}/`;
  const folders = unknown.length ? (await foldersIn(range, range.to)).filter((folder) => !folder.startsWith(own)) : [];
  const foreign = unknown.filter((id) =>
    folders.some((folder) => `/${folder}`.endsWith(`/${BOARD_FOLDER}/items/${id}`)),
  );
  return commits.filter((commit) => commit.items.some((id) => !foreign.includes(id)));
}

/** A branch that was cut from another still has that one's commits after the host has squashed them into A. */
async function alreadyAtStart(range: Range, spans: readonly Span[]): Promise<Span[]> {
  const base = range.trees.get(range.from)!;
  const differing = await filesOfEach(
    range,
    spans.map(({ last }) => ({ base, head: last.tree })),
  );
  return spans.filter(({ files }, at) => !pathsOf(differing[at]!).some((path) => pathsOf(files).includes(path)));
}

/** What is wrong with each of the commits that has code. Earlier ones use up the dones that they match. */
async function judgeCode(
  range: Range,
  commits: readonly RangeCommit[],
  { items, used: usedBefore }: Awaited<ReturnType<typeof itemsOf>>,
): Promise<Map<RangeCommit, Explained[]>> {
  const donesFor = ({ last }: Span): Done[] => itemsIn(last, items).flatMap(({ dones }) => dones);
  const spans = await spansTo(range, commits);
  const repeated = spans.filter((span) => donesFor(span).some(({ id }) => usedBefore.has(id)));
  const merged = await alreadyAtStart(range, repeated);
  const usedHere = new Map<string, string>();
  const flaws = new Map<RangeCommit, Explained[]>();
  const named: Span[] = [];
  const settled = new Set<RangeCommit>();
  for (const span of spans) {
    const open = span.commits.filter((commit) => !settled.has(commit) && codeIn(commit.files).length);
    if (!open.length) continue;
    const userOf = ({ id, of }: Done): string | undefined =>
      usedHere.get(of ?? id) ?? (merged.includes(span) ? undefined : (usedBefore.get(id) ?? usedBefore.get(of ?? id)));
    const unused = donesFor(span).filter((done) => !userOf(done));
    const parts = donesNaming(span, unused);
    if (parts && !(await hidesCommits(range, span, named))) {
      named.push(span);
      for (const commit of open) flaws.set(commit, flawsOfNamed(parts));
      for (const commit of open) settled.add(commit);
      for (const { id, of } of parts.keys()) usedHere.set(of ?? id, span.last.id);
      continue;
    }
    const user = [...(donesNaming(span, donesFor(span))?.keys() ?? [])].map(userOf).find(Boolean);
    for (const commit of open) {
      if (user) flaws.set(commit, [explained({ kind: 'doneUsedTwice', commit: user })]);
      else if (!flaws.has(commit)) flaws.set(commit, flawsOfUnnamed(span, itemsIn(commit, items), unused));
    }
  }
  return flaws;
}

export async function checkRange(folder: string, typed: string): Promise<RangeCheck> {
  const range = await readRange(folder, typed);
  const all = [...range.commits.values()];
  const isMerge = ({ parents }: RangeCommit): boolean => parents.length > 1;
  const keys = await keysOf(range);
  const logs = await itemsOf(range, keys);
  const ownCode = await mergesWithOwnCode(range, all.filter(isMerge));
  const hasCode = (commit: RangeCommit): boolean =>
    isMerge(commit) ? ownCode.has(commit.id) : codeIn(commit.files).length > 0;
  // What a merge brings is judged where it was committed, whatever the merge's message says.
  const naming = (await withoutOtherBoards(range, logs.items)).filter((commit) => !isMerge(commit) || hasCode(commit));
  const predatesPatch = (commit: RangeCommit): boolean =>
    itemsIn(commit, logs.items).every((item) => item.predatesPatch);
  const flaws = await judgeCode(
    range,
    naming.filter((commit) => !isMerge(commit) && !predatesPatch(commit)),
    logs,
  );
  const flawsOfCode = (commit: RangeCommit): Explained[] => {
    if (isMerge(commit)) return [explained({ kind: 'mergeWithOwnCode' })];
    if (predatesPatch(commit)) return flawsOfScope(codeIn(commit.files), itemsIn(commit, logs.items));
    return flaws.get(commit) ?? [];
  };
  const problems: RangeCheck['problems'] = [...keys.problems];
  const failed = new Set<RangeCommit>();
  for (const commit of naming) {
    const unconfirmed = commit.items.flatMap((id) => {
      const why = whyUnconfirmed(logs.items.get(id));
      return why ? { ...why, id } : [];
    });
    const found = unconfirmed.length
      ? unconfirmed
      : flawsOfCode(commit).map((flaw) => ({ ...flaw, id: commit.items.join(', ') }));
    problems.push(...found.map(({ id, code, message, next }) => ({ commit: commit.id, id, code, message, next })));
    if (found.length) failed.add(commit);
  }
  const verdictOn = (commit: RangeCommit): CommitVerdict['verdict'] => {
    if (failed.has(commit)) return 'failed';
    if (!hasCode(commit)) return 'no-code';
    return flaws.has(commit) ? 'confirmed' : 'unchecked';
  };
  return {
    from: range.from,
    to: range.to,
    commits: all.map((commit) => ({
      commit: commit.id,
      subject: commit.message.split('\n')[0] ?? '',
      items: commit.items,
      verdict: verdictOn(commit),
    })),
    withoutTrailer: all.filter(({ items }) => !items.length).length,
    addedKeys: keys.added,
    retiredKeys: keys.retired,
    boardFiles: unsealedBoardFiles(range),
    problems,
  };
}
