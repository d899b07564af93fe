// A report from a tree of the pool is tried after the other finished changes. Where the two do not go together, its
// worker is put on top of the other, while it still knows what it meant.
import type { Clash } from '../../core/changes';
import { Refusal } from '../../core/refusal';
import { outputOf } from '../../proof/evidence';
import { withoutSecrets } from '../../proof/scan/secrets';
import type { Board } from '../../store/board';
import type { Lease } from '../../store/leases';
import { isPooled } from '../../store/place';
import { moveOnto } from '../change/moving';
import { readWork, type Work } from '../change/work';
import type { Working } from '../jobs/job';
import { requireRun } from '../live-run';
import { updateEvidence } from '../proof/kept';
import { namesBeneath, shiftsBeneath } from './beneath';
import { groundOf } from './ground';
import { failureInLine, Line } from './line';

const OUTPUT_BYTES = 2500;

async function putOnTop(tree: Board, { run, contract }: Lease, work: Work, clash: Clash): Promise<never> {
  const output = clash.failure && work.inLine ? outputOf(tree, work.inLine, OUTPUT_BYTES) : '';
  const shifts = shiftsBeneath(tree, work);
  const ground = await groundOf(tree, work.item, [...namesBeneath(work), ...clash.items]);
  updateEvidence(tree, work.item, { last: undefined, proof: undefined, inLine: undefined, failingAtBase: undefined });
  const paths = await moveOnto(tree, { ...readWork(tree, work.item), standsOn: ground.standsOn }, ground);
  const unmerged = paths.filter((path) => readWork(tree, work.item).unmerged?.includes(path));
  const told = await withoutSecrets({ clash: { ...clash, paths }, output });
  throw new Refusal({ kind: 'putOnTop', run, ...told, shifts, unmerged, tested: contract?.tdd !== 'none' });
}

/**
 * Refuses a report that would not land in its turn. Otherwise it says whether its tests are still to be run there. Once is
 * enough, or reports that come together would keep outdating each other. Needs the lock on changes.
 */
export async function tryInLine(tree: Board, lease: Lease, work: Work): Promise<'due' | 'fits'> {
  if (!isPooled(lease.worktree) || !lease.contract || !work.paths.length) return 'fits';
  const line = await Line.whole(tree);
  if (!line.admits(work)) return 'fits';
  const clash = (await line.conflictOf(work)) ?? failureInLine(work);
  if (clash) return putOnTop(tree, lease, work, clash);
  if (work.inLine?.head === work.change?.head || (line.isSandboxed && !work.sandboxed)) return 'fits';
  return (await line.dueFor(work, lease.contract)).commands.length ? 'due' : 'fits';
}

/** The job that `tryInLine` asks for. */
export async function checkReportInLine(tree: Board, working: Working): Promise<void> {
  const { lease } = requireRun(tree, working.job.run ?? '');
  await (await Line.whole(tree)).check(readWork(tree, lease.item), lease.contract!, working);
}
