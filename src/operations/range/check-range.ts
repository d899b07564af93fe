// For a team's CI: whether each commit that names an item is what a person approved and confirmed. It reads only git's
// objects, so nothing of the project runs, and no state of this clone counts.
import { pathsOf } from '../../core/changes';
import type { Done } from '../../core/log/dones';
import { type Explained, explained } from '../../core/refusal';
import { filesOfEach, foldersIn, mergesWithOwnCode } from '../../git/history';
import type { PublicKey } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { itemsOf, type RangeItem } from './items';
import { keysOf, type RangeKeys } from './keys';
import { donesNaming, flawsOfNamed, flawsOfUnnamed, whyUnconfirmed } from './matching';
import { codeIn, type Range, type RangeCommit, readRange } from './range';
import { type Span, spansTo } from './spans';

export interface CommitVerdict {
  commit: string;
  subject: string;
  items: string[];
  /** `unchecked` has code that names no item of this board. `no-code` is a plain merge, or changes only the board. */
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
  problems: (Explained & { commit?: string; id?: string; file?: string })[];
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
  const itemsIn = ({ last }: Span): RangeItem[] => last.items.flatMap((id) => items.get(id) ?? []);
  const donesFor = (span: Span): Done[] => itemsIn(span).flatMap(({ dones }) => dones);
  const spans = await spansTo(range, commits);
  const repeated = spans.filter((span) => donesFor(span).some(({ id }) => usedBefore.has(id)));
  const merged = await alreadyAtStart(range, repeated);
  const usedHere = new Map<string, string>();
  const flaws = new Map<RangeCommit, Explained[]>();
  const named = new Set<RangeCommit>();
  for (const span of spans) {
    const open = span.commits.filter((commit) => !named.has(commit) && codeIn(commit.files).length);
    if (!open.length) continue;
    const userOf = ({ id, of }: Done): string | undefined =>
      usedHere.get(of ?? id) ?? (merged.includes(span) ? undefined : (usedBefore.get(id) ?? usedBefore.get(of ?? id)));
    const unused = donesFor(span).filter((done) => !userOf(done));
    const parts = donesNaming(span, unused);
    const user = !parts && [...(donesNaming(span, donesFor(span))?.keys() ?? [])].map(userOf).find(Boolean);
    for (const commit of open) {
      if (parts) flaws.set(commit, flawsOfNamed(parts));
      else if (user) flaws.set(commit, [explained({ kind: 'doneUsedTwice', commit: user })]);
      else if (!flaws.has(commit)) flaws.set(commit, flawsOfUnnamed(span, itemsIn(span)));
      if (parts) named.add(commit);
    }
    for (const { id, of } of parts?.keys() ?? []) usedHere.set(of ?? id, span.last.id);
  }
  return flaws;
}

export async function checkRange(folder: string, typed: string): Promise<RangeCheck> {
  const range = await readRange(folder, typed);
  const all = [...range.commits.values()];
  const isMerge = ({ parents }: RangeCommit): boolean => parents.length > 1;
  const keys = await keysOf(range);
  const logs = await itemsOf(range, keys);
  const ownCode = await mergesWithOwnCode(
    range,
    all.filter(isMerge).map(({ id }) => id),
  );
  const hasCode = (commit: RangeCommit): boolean =>
    isMerge(commit) ? ownCode.has(commit.id) : codeIn(commit.files).length > 0;
  // What a merge brings is judged where it was committed, whatever the merge's message says.
  const naming = (await withoutOtherBoards(range, logs.items)).filter((commit) => !isMerge(commit) || hasCode(commit));
  const flaws = await judgeCode(
    range,
    naming.filter((commit) => !isMerge(commit)),
    logs,
  );
  const problems: RangeCheck['problems'] = [...keys.problems];
  const failed = new Set<RangeCommit>();
  for (const commit of naming) {
    const unconfirmed = commit.items.flatMap((id) => {
      const why = whyUnconfirmed(logs.items.get(id));
      return why ? { ...why, id } : [];
    });
    const ofCode = isMerge(commit) ? [explained({ kind: 'mergeWithOwnCode' })] : (flaws.get(commit) ?? []);
    const found = unconfirmed.length ? unconfirmed : ofCode.map((flaw) => ({ ...flaw, id: commit.items.join(', ') }));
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
    problems,
  };
}
