// The one start of every run. The gate judges the item's files, never the index. An implementation is also given a
// worktree: other items' half-made changes leave it, and its own earlier work comes in.
import { newRunId } from '../core/ids';
import { changesSinceApproval, type Item, whyNotStart } from '../core/item';
import { isTestFirst, scopeOf } from '../core/log/state';
import { Refusal } from '../core/refusal';
import type { RunKind, Status } from '../core/states';
import { isInHistory } from '../git/objects';
import { keepTrees } from '../git/refs';
import type { Board } from '../store/board';
import { elsewhereOf } from '../store/elsewhere';
import { logError } from '../store/error-log';
import { findItem, loadItem, requireItem } from '../store/item';
import { recordAgentEvent } from '../store/item-writer';
import { implementerIn, type Lease, liveLease, saveLease } from '../store/leases';
import { withLock } from '../store/lock';
import { isPersons } from '../store/place';
import { branchOf } from '../store/worktrees';
import { noteLeftBehind } from './change/left-behind';
import { putIn, takeOut } from './change/moving';
import { workOf } from './change/renamed';
import { saveChange } from './change/saving';
import { adoptAllowedStrays } from './change/strays';
import { isOnlyForReview } from './change/on-branch';
import { isPassedOver, newWork, noteTrouble, type Work, worksIn } from './change/work';
import { documentMarks } from './documents';
import type { LiveRun } from './live-run';
import { updateSlot } from './pool/pool';
import { endTry } from './pool/trying';
import { pruneBeforeRun } from './pruning';
import { whyBusy } from './queue';
import { claimsElsewhere } from './sharing/standing';
import { canBeStoodOn } from './stack/beneath';
import { layGround } from './stack/starting';
import { changeBoard, changeWork } from './transaction';

export interface Claim {
  kind: RunKind;
  agent: string;
  worker?: string;
  sandboxed: boolean;
  /** Chooses the item, under the board's lock. */
  pick(): Item | Promise<Item>;
}

/** The item's dependencies that are neither done, nor reported in this clone. */
export function openDependencies(board: Board, item: Item): { name: string; status?: Status }[] {
  return (item.history.state.contract?.dependsOn ?? []).flatMap((name) => {
    const found = findItem(board, name);
    const status = found?.history.state.status;
    return (status === 'done' && !found?.away) || (found && canBeStoodOn(board, found.id)) ? [] : { name, status };
  });
}

function whyNotImplement(board: Board, item: Item, worktree: string | undefined): Refusal | undefined {
  const open = openDependencies(board, item);
  if (open.length) return new Refusal({ kind: 'openDependencies', item: item.id, open });
  const busy = whyBusy(board, worktree);
  return busy && new Refusal({ kind: 'queue', standing: busy });
}

/** `worktree` is missing for a run that is still to get a tree of its own. Needs the board's lock. */
export function requireClaimable(board: Board, item: Item, kind: RunKind, worktree: string | undefined): Item {
  const elsewhere = elsewhereOf(board, item);
  if (elsewhere) throw new Refusal({ kind: 'finishedElsewhere', item: item.id, elsewhere });
  const implementing = kind === 'implement';
  const refusal =
    whyNotStart(item, kind, implementing ? changesSinceApproval(item, board) : []) ??
    claimsElsewhere(board, kind)(item.id) ??
    (implementing ? whyNotImplement(board, item, worktree) : undefined);
  if (refusal) throw refusal;
  return item;
}

async function grant(
  place: Board,
  item: Item,
  { kind, agent, worker }: Claim,
  run: string,
  red = false,
): Promise<LiveRun> {
  const { contract: sealed, granted } = item.history.state;
  const contract = kind === 'implement' && sealed ? { ...sealed, scope: scopeOf(sealed, granted) } : undefined;
  const lease: Lease = {
    stage: 'live',
    run,
    item: item.id,
    title: item.file.title,
    for: kind,
    agent,
    worker,
    worktree: place.worktree,
    apart: !isPersons(place),
    branch: branchOf(place.workDir),
    startedAt: new Date().toISOString(),
    contract,
    testsOnly: contract !== undefined && isTestFirst(contract) && contract.tests !== 'inline' && !red,
    read: documentMarks(place, item),
  };
  saveLease(place, { ...lease, stage: 'starting' });
  const claimed = await recordAgentEvent(place, item, agent, { type: 'claimed', data: { run, for: kind } });
  saveLease(place, lease);
  return { lease, item: claimed };
}

/** A blocked or failed run's change would keep every later item red. One whose item is gone has no card to say so. */
async function setAsideOthers(place: Board, item: string): Promise<void> {
  for (const other of worksIn(place).filter((work) => work.item !== item && work.unfinished && !work.stays)) {
    const status = loadItem(place, other.item)?.history.state.status;
    if (status && status !== 'done')
      await takeOut(place, other).catch((error) => noteTrouble(place, other.item, 'move', error));
  }
}

async function bringHere(place: Board, before: Work, run: string): Promise<Work> {
  const elsewhere = before.site && before.site.worktree !== place.worktree;
  return putIn(place, elsewhere ? await noteLeftBehind(place, await takeOut(place, before)) : before, run);
}

/** A reopened item whose change has landed, or was passed over, starts a new one. */
async function workToGoOn(place: Board, item: Item): Promise<Work> {
  const work = await workOf(place, item);
  const isIn = work.landed && (!work.landed.commit || (await isInHistory(place, work.landed.commit)));
  if (isIn || isOnlyForReview(work)) return newWork(item.id);
  if (isPassedOver(item.history.state, work)) {
    await takeOut(place, work, 'drop');
    await keepTrees(place, item.id, 'discarded', Object.values(work.change ?? {}), 'after');
    return newWork(item.id);
  }
  // An approval clears the log's evidence, and nothing is carried over to a new contract.
  const { red, lastTest, trail } = item.history.state;
  const sentBack = trail.findLast(({ type }) => type === 'moved' || type === 'withdrawn');
  return {
    ...work,
    red: red && work.red,
    skippedRed: lastTest && work.skippedRed,
    proof: undefined,
    inLine: undefined,
    rebuilt: sentBack?.type === 'withdrawn' ? work.rebuilt : undefined,
    failingAtBase: undefined,
    landed: undefined,
    last: undefined,
    recheck: undefined,
    trouble: undefined,
    stays: false,
    unfinished: true,
  };
}

/** `place` is where the run works. */
export async function startRun(place: Board, claim: Claim): Promise<LiveRun> {
  const run = newRunId();
  const claimable = async (pick = claim.pick): Promise<Item> =>
    requireClaimable(place, await pick(), claim.kind, place.worktree);
  if (claim.kind !== 'implement') return changeBoard(place, async () => grant(place, await claimable(), claim, run));
  return changeWork(place, async () => {
    const item = await changeBoard(place, claimable);
    await pruneBeforeRun(place).catch((error: unknown) => logError(place, 'pruning', error));
    await endTry(place, item.id);
    const work = await workToGoOn(place, item);
    await setAsideOthers(place, item.id);
    const moved = await bringHere(
      place,
      { ...work, ...(await layGround(place, item)), sandboxed: work.sandboxed || claim.sandboxed },
      run,
    );
    if (claim.sandboxed) updateSlot(place, { confined: true });
    const { contract, granted } = item.history.state;
    const { red, skippedRed } = await adoptAllowedStrays(place, moved, contract ? scopeOf(contract, granted) : []);
    return changeBoard(place, async () =>
      grant(place, await claimable(() => requireItem(place, item.id)), claim, run, Boolean(red ?? skippedRed)),
    );
  });
}

/** For a chat that its host has moved into a new worktree: the run goes along, with all that it has changed so far. */
export function relocateRun(place: Board, run: string): Promise<void> {
  return changeWork(place, async () => {
    const lease = liveLease(place, run);
    if (!lease || lease.worktree === place.worktree || implementerIn(place, place.worktree)) return;
    if (lease.contract) {
      await setAsideOthers(place, lease.item);
      await bringHere(place, await saveChange(place, lease), run);
    }
    const moved = { worktree: place.worktree, apart: true, branch: branchOf(place.workDir) };
    await withLock(place, () => {
      const now = liveLease(place, run);
      if (now) saveLease(place, { ...now, ...moved });
    });
  });
}
