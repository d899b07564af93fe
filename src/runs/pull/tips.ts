// The branches of pull requests, as the clone's last look at its refs found them.
import { branchFor } from '../../core/elsewhere';
import { LOG_FILE } from '../../core/item-files';
import { Refusal } from '../../core/refusal';
import { differingFolders } from '../../git/branches';
import { isInHistory } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git, gitAnswer } from '../../git/run';
import { linesBeyond } from '../../store/away';
import { recallBranches, type Tip } from '../../store/elsewhere';
import { inWorktree, type Place } from '../../store/place';
import { branchOf, linkedWorktrees } from '../../store/worktrees';
import { isPlainName, readNamed } from './folders';

export interface ItemTip {
  ref: string;
  commit: string;
  /** The item's log there. */
  log: string;
}

const ITEMS_BRANCH = /^refs\/(?:heads|remotes\/.+)\/gateboard\/([^/]+)$/;
const MAIN_LINE = /^refs\/remotes\/[^/]+\/(main|master|trunk|develop)$/;

export const shortName = (ref: string): string => ref.replace(/^refs\/(heads|remotes)\//, '');
export const localRefFor = (item: string): string => `refs/heads/${branchFor(item)}`;

export function tipsOf(place: Place): Record<string, Tip> {
  return recallBranches(place).memory?.tips ?? {};
}

export function itemBranches(place: Place): [ref: string, Tip][] {
  return Object.entries(tipsOf(place)).filter(([ref]) => ITEMS_BRANCH.test(ref));
}

/** The remote-tracking branches into which a pull request may go. */
export async function mainLines(place: Place): Promise<string[]> {
  const upstream = await gitAnswer(topOf(place), ['rev-parse', '--symbolic-full-name', '@{upstream}']);
  const refs = Object.keys(tipsOf(place));
  const usual = refs.filter((ref) => MAIN_LINE.test(ref));
  return usual.length ? usual : refs.filter((ref) => ref === upstream && !ITEMS_BRANCH.test(ref));
}

/** By item, each branch that is named for it and holds its log. */
export async function tipsByItem(place: Place, only?: string): Promise<Map<string, ItemTip[]>> {
  const branches = itemBranches(place)
    .filter(([ref, [, items]]) => items && (!only || ref.endsWith(`/${branchFor(only)}`)))
    .map(([ref, [commit, items]]) => ({ ref, commit, items, name: ITEMS_BRANCH.exec(ref)?.[1] ?? '' }));
  // A branch's name has a dash for each sign of the id that a ref could not hold.
  const vague = only ? [] : branches.filter(({ name }) => !/^(REQ|BUG)-[0-9A-Z]{6}$/.test(name));
  const folders = await differingFolders(
    place,
    vague.map(({ items }) => ({ base: '', tree: items })),
  );
  const named = branches.flatMap((branch) =>
    (folders.get(branch.items)?.map(({ item }) => item) ?? [only ?? branch.name])
      .filter((item) => isPlainName(item) && branch.ref.endsWith(`/${branchFor(item)}`))
      .map((item) => ({ ...branch, item, file: `${branch.items}:${item}/${LOG_FILE}` })),
  );
  const logs = await readNamed(
    place,
    named.map(({ file }) => file),
  );
  const byItem = new Map<string, ItemTip[]>();
  for (const { item, ref, commit, file } of named.filter((one) => logs.has(one.file)))
    byItem.set(item, [...(byItem.get(item) ?? []), { ref, commit, log: String(logs.get(file)) }]);
  return byItem;
}

/** Of the local branch and its remote-tracking ones, the one that has got furthest. */
export async function furthest(place: Place, tips: readonly ItemTip[]): Promise<ItemTip | undefined> {
  let best = tips.find(({ ref }) => ref.startsWith('refs/heads/')) ?? tips[0];
  for (const tip of tips) {
    if (!best || tip.commit === best.commit || linesBeyond(best.log, tip.log).length) continue;
    if (linesBeyond(tip.log, best.log).length || !(await isInHistory(place, tip.commit, best.commit))) best = tip;
  }
  return best;
}

/** The worktree in which a branch is checked out. */
export function holderOf<Seen extends Place>(place: Seen, branch: string): Seen | undefined {
  const worktrees = ['', ...linkedWorktrees(place.gitCommonDir).map(({ name }) => name)];
  return worktrees.map((name) => inWorktree(place, name)).find((one) => one && branchOf(one.workDir) === branch);
}

/** The local branch goes on from `commit`. A host's rebase of it loses nothing, but a commit of the person's would be lost. */
export async function requireNothingLost(place: Place, item: string, commit: string): Promise<string | undefined> {
  const [local] = tipsOf(place)[localRefFor(item)] ?? [];
  if (!local || local === commit) return local;
  const unique = ['rev-list', '-1', '--cherry-pick', '--right-only', '--no-merges', `${commit}...${local}`];
  if (await git(topOf(place), unique)) throw new Refusal({ kind: 'branchesDiverge', branch: branchFor(item) });
  return local;
}
