// What the panel and the review say of an item's branch.
import { branchFor, isBranchFor, shortRef } from '../../core/elsewhere';
import type { Finding } from '../../core/findings/findings';
import { scopeMatcher } from '../../core/globs';
import type { Item } from '../../core/item';
import { scopeOf } from '../../core/log/state';
import type { BranchView } from '../../core/views/branch';
import { isInHistory } from '../../git/objects';
import { topOf } from '../../git/paths';
import { git, gitAnswer } from '../../git/run';
import { branchHolding } from '../../runs/change/on-branch';
import type { Work } from '../../runs/change/work';
import { mergedUpstream } from '../../runs/pull/deciding';
import { localRefFor, mainLines, tipsOf } from '../../runs/pull/tips';
import { awayOf } from '../../store/away';
import type { Board } from '../../store/board';

async function pushCommand(board: Board, item: string): Promise<string | undefined> {
  const [tips, name] = [tipsOf(board), branchFor(item)];
  const [local] = tips[localRefFor(item)] ?? [];
  if (!local) return undefined;
  const fetched = Object.entries(tips).filter(([ref]) => ref.startsWith('refs/remotes/') && isBranchFor(item, ref));
  for (const [, [commit]] of fetched) if (await isInHistory(board, local, commit)) return undefined;
  const remotes = (await git(topOf(board), ['remote'])).split('\n').filter(Boolean);
  const usual = [
    ...fetched.map(([ref]) => shortRef(ref).slice(0, -name.length - 1)),
    await gitAnswer(topOf(board), ['config', 'remote.pushDefault']),
    'origin',
  ];
  const remote = usual.find((one) => one && remotes.includes(one)) ?? remotes[0];
  if (!remote) return undefined;
  return `git push -u ${/^[\w./-]+$/.test(remote) ? remote : 'REMOTE'} ${name}`;
}

async function commitsBeneath(board: Board, { branch }: Work): Promise<number> {
  const on = branch?.at !== 'merged' && branch?.carried.on;
  const lines = on ? await mainLines(board) : [];
  if (!on || !lines.length) return 0;
  return Number((await gitAnswer(topOf(board), ['rev-list', '--count', on, '--not', ...lines, '--'])) ?? 0);
}

/** Nothing, once there is no more to do on the branch. */
export async function branchView(board: Board, item: Item, work: Work): Promise<BranchView | undefined> {
  const { status, report } = item.history.state;
  const [away, holding, name] = [awayOf(board, item.id), branchHolding(item, work), branchFor(item.id)];
  const at = report ? holding?.at : work.branch?.at === 'checked-out' ? work.branch.at : undefined;
  const isHome =
    work.branch &&
    !work.landed &&
    !['done', 'dropped'].includes(status) &&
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
    push: isOpen ? await pushCommand(board, item.id) : undefined,
    beneath: await commitsBeneath(board, work),
    outdated,
  };
}

export async function branchFindings(board: Board, item: Item, work: Work): Promise<(Finding | false | undefined)[]> {
  const { contract, granted } = item.history.state;
  const branch = branchHolding(item, work);
  // The person who made it has seen what they took in, and what their own hooks made of it.
  if (!branch?.takenOver) return [];
  const inScope = scopeMatcher(contract ? scopeOf(contract, granted) : []);
  return [
    !branch.takenOver.asReported && { kind: 'branch-changed' },
    { kind: 'beyond-scope', names: work.paths.filter((path) => !inScope(path)) },
    work.report?.fetched && (await commitsBeneath(board, work)) > 0 && { kind: 'commits-beneath' },
  ];
}
