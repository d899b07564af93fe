// What the panel and the review say of an item's branch.
import { pathsOf } from '../../core/changes';
import { CONFIG_FILE } from '../../core/documents/config';
import { branchFor, isBranchFor, shortRef } from '../../core/elsewhere';
import type { Finding } from '../../core/findings/findings';
import { scopeMatcher } from '../../core/globs';
import type { Item } from '../../core/item';
import { isClosed } from '../../core/states';
import { scopeOf } from '../../core/log/state';
import type { BranchView } from '../../core/views/branch';
import { filesOf } from '../../git/diff';
import { isInHistory } from '../../git/objects';
import { topOf } from '../../git/paths';
import { gitAnswer } from '../../git/run';
import { remoteNames } from '../../git/unattended';
import { branchHolding, hasOutgrownDone, type OnBranch } from '../../runs/change/on-branch';
import type { Work } from '../../runs/change/work';
import { mergedUpstream } from '../../runs/pull/deciding';
import { tipToReplace } from '../../runs/pull/spent';
import { localRefFor, mainLines, tipsOf } from '../../runs/pull/tips';
import { awayOf } from '../../store/away';
import type { Board } from '../../store/board';
import { readPeople } from '../../store/people';
import { BOARD_FOLDER } from '../../store/place';
import { branchOf } from '../../store/worktrees';

/** Git refuses a push where the remote's branch has commits that the local one lacks. */
async function pushOf(board: Board, item: Item): Promise<Pick<BranchView, 'push' | 'diverged'>> {
  const [tips, name] = [tipsOf(board), branchFor(item.id)];
  const [local] = tips[localRefFor(item.id)] ?? [];
  if (!local) return {};
  const fetched = Object.entries(tips).filter(([ref]) => ref.startsWith('refs/remotes/') && isBranchFor(item.id, ref));
  for (const [, [commit]] of fetched) if (await isInHistory(board, local, commit)) return {};
  const [theirRef = '', [theirs] = []] = fetched[0] ?? [];
  // A local branch that a rebase or a merge by the host has left behind has nothing to push.
  if (theirs && !(await isInHistory(board, theirs, local)))
    return tipToReplace(board, item, theirs).then(
      () => ({}),
      () => ({ diverged: shortRef(theirRef) }),
    );
  const remotes = await remoteNames(topOf(board));
  const usual = [
    ...fetched.map(([ref]) => shortRef(ref).slice(0, -name.length - 1)),
    await gitAnswer(topOf(board), ['config', 'remote.pushDefault']),
    'origin',
  ];
  const remote = usual.find((one) => one && remotes.includes(one)) ?? remotes[0];
  return remote ? { push: `git push -u ${/^[\w./-]+$/.test(remote) ? remote : 'REMOTE'} ${name}` } : {};
}

/**
 * For the author, the commits that are not pushed. For a teammate, those that neither their own branch nor the team's main
 * one has. A fork's main branch vouches for nothing, since the author writes it.
 */
async function commitsBeneath(board: Board, { item, branch, report }: Work): Promise<number> {
  const on = branch?.at !== 'merged' && branch?.carried.on;
  const lines = on ? await mainLines(board) : [];
  if (!on || !lines.length) return 0;
  const teams = lines.filter((ref) => /^refs\/remotes\/(origin|upstream)\//.test(ref));
  const known = report?.fetched
    ? [...(teams.length ? teams : lines), ...(branchOf(board.workDir) === branchFor(item) ? [] : ['HEAD'])]
    : ['--exclude=*/gateboard/*', '--remotes'];
  return Number((await gitAnswer(topOf(board), ['rev-list', '--count', on, '--not', ...known, '--'])) ?? 0);
}

/** Settings and keys that the branch changes. The keys that sealed the item come with it, and so does a new board. */
async function boardFilesOn(board: Board, { id, history }: Item, { at, carried }: OnBranch): Promise<string[]> {
  const sealing = history.state.trail.flatMap(({ seals }) => seals.map(({ key }) => key));
  const keys = [...(awayOf(board, id)?.keys ?? []), ...readPeople(board).keys].filter(({ key }) =>
    sealing.includes(key),
  );
  const expected = [CONFIG_FILE, '.gitattributes', '.gitignore', ...keys.map(({ file }) => `people/${file}`)];
  return pathsOf(
    (at === 'merged' ? [] : await filesOf(board, carried, 'board')).filter(({ path, before }) => {
      const file = path.slice(BOARD_FOLDER.length + 1);
      return !file.startsWith('items/') && (before ?? !expected.includes(file));
    }),
  );
}

/** Nothing, once there is no more to do on the branch. */
export async function branchView(board: Board, item: Item, work: Work): Promise<BranchView | undefined> {
  const { status, report } = item.history.state;
  const [away, holding, name] = [awayOf(board, item.id), branchHolding(item, work), branchFor(item.id)];
  const at = report ? holding?.at : work.branch?.at === 'checked-out' ? work.branch.at : undefined;
  const isHome =
    work.branch &&
    !work.landed &&
    !isClosed(status) &&
    Object.keys(tipsOf(board)).some((ref) => isBranchFor(item.id, ref));
  const state = away?.state === 'gone' ? 'gone' : away ? 'away' : (at ?? (isHome && 'home'));
  if (!state || (state === 'merged' && status !== 'in-progress')) return undefined;
  const outdated = Boolean(
    report && work.branch && (work.branch.run !== report.run || work.branch.head !== work.change?.head),
  );
  const mergedInto = await mergedUpstream(board, item, work);
  const isOpen = !mergedInto && (state === 'away' || state === 'checked-out');
  return {
    name,
    mergedInto,
    state,
    fetched: away ? !away.own : Boolean(work.report?.fetched),
    head: holding && work.change?.head,
    ...(isOpen && (await pushOf(board, item))),
    outgrown: isOpen && hasOutgrownDone(item, work),
    trouble: holding && work.trouble,
    beneath: await commitsBeneath(board, work),
    outdated,
  };
}

export async function branchFindings(board: Board, item: Item, work: Work): Promise<(Finding | false | undefined)[]> {
  const { contract, granted } = item.history.state;
  const branch = branchHolding(item, work);
  if (!branch) return [];
  const ofBoard: Finding = { kind: 'board-files', names: await boardFilesOn(board, item, branch) };
  // The person who made it has seen what they took in, and what their own hooks made of it.
  if (!branch.takenOver) return [ofBoard];
  const inScope = scopeMatcher(contract ? scopeOf(contract, granted) : []);
  return [
    !branch.takenOver.asReported && { kind: 'branch-changed' },
    { kind: 'beyond-scope', names: work.paths.filter((path) => !inScope(path)) },
    ofBoard,
    work.report?.fetched && (await commitsBeneath(board, work)) > 0 && { kind: 'commits-beneath' },
  ];
}
