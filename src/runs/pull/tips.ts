// The branches of pull requests, as the clone's last look at its refs found them.
import path from 'node:path';
import { branchFor, isMainLine } from '../../core/elsewhere';
import { Refusal } from '../../core/refusal';
import { findObjects } from '../../git/batches';
import { differingFolders } from '../../git/branches';
import { isInHistory } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git, gitAnswer } from '../../git/run';
import { linesBeyond } from '../../store/away';
import { boardFolder } from '../../store/board-files';
import { recallBranches, type Tip } from '../../store/elsewhere';
import { namesIn } from '../../store/files';
import { inWorktree, type Place } from '../../store/place';
import { branchOf, linkedWorktrees } from '../../store/worktrees';
import { logsIn } from '../branches/reading';
import { isPlainName } from './folders';

export interface ItemTip {
  ref: string;
  commit: string;
  /** The item's log there. */
  log: string;
}

const ITEMS_BRANCH = /^refs\/(?:heads|remotes\/.+)\/(gateboard\/[^/]+)$/;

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
  const usual = refs.filter((ref) => ref.startsWith('refs/remotes/') && isMainLine(ref));
  return usual.length ? usual : refs.filter((ref) => ref === upstream && !ITEMS_BRANCH.test(ref));
}

/** Those branches, by the name that they have in every clone. */
export function branchesByName(place: Place): Map<string, [ref: string, Tip][]> {
  const byName = new Map<string, [string, Tip][]>();
  for (const [ref, tip] of itemBranches(place)) {
    const name = ITEMS_BRANCH.exec(ref)?.[1] ?? '';
    byName.set(name, [...(byName.get(name) ?? []), [ref, tip]]);
  }
  return byName;
}

/** The items that these branches may be named for. A name has a dash for each sign of the id that a ref could not hold. */
export async function itemsNamedBy(place: Place, names: readonly string[]): Promise<string[]> {
  const plain = names.map((name) => path.posix.basename(name)).filter(isPlainName);
  const vague = new Set(names.filter((name) => !/\/(REQ|BUG)-[0-9A-Z]{6}$/.test(name)));
  if (!vague.size) return plain;
  const base = recallBranches(place).memory?.here.items ?? '';
  const trees = [...branchesByName(place)].flatMap(([name, branches]) => (vague.has(name) ? branches : []));
  const differing = await differingFolders(
    place,
    trees.flatMap(([, [, tree]]) => (tree ? { base, tree } : [])),
  );
  const ids = [...namesIn(boardFolder(place, 'items')), ...[...differing.values()].flat().map(({ item }) => item)];
  return [...plain, ...ids.filter((id) => vague.has(branchFor(id)) && isPlainName(id))];
}

/** By item, each branch that is named for it and holds its log. */
export async function tipsByItem(place: Place, ids: readonly string[]): Promise<Map<string, ItemTip[]>> {
  const byName = branchesByName(place);
  const named = ids.flatMap((item) =>
    (byName.get(branchFor(item)) ?? []).flatMap(([ref, [commit, items]]) =>
      items ? { item, ref, commit, name: `${items}:${item}` } : [],
    ),
  );
  const folders = await findObjects(
    place,
    named.map(({ name }) => name),
  );
  const logIn = await logsIn(
    place,
    [...folders.values()].flatMap(({ id, type }) => (type === 'tree' ? { folder: id } : [])),
  );
  const byItem = new Map<string, ItemTip[]>();
  for (const { item, ref, commit, name } of named) {
    const log = logIn(folders.get(name)?.id);
    if (log) byItem.set(item, [...(byItem.get(item) ?? []), { ref, commit, log }]);
  }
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
