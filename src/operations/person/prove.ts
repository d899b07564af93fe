import { Refusal } from '../../core/refusal';
import { workOf } from '../../runs/change/renamed';
import { branchHolding } from '../../runs/change/on-branch';
import { changeToLand, readWork, updateWork } from '../../runs/change/work';
import { startJob, waitForJob } from '../../runs/jobs/job';
import { proveCriteria } from '../../runs/proof/criteria';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { withChangesLock } from '../../store/lock';
import { idleWork } from './change';

/** For a change that the person has edited since its report, whose proof was cut short, or that a branch has brought. */
export async function proveAgain(board: Board, programs: string, id: string, signal?: AbortSignal): Promise<void> {
  const item = await changeBoard(board, () => requireItem(board, id));
  const { contract } = item.history.state;
  const isCommitted = branchHolding(item, await workOf(board, item));
  if (!contract || !(isCommitted ?? changeToLand(item, await idleWork(board, item.id))))
    throw new Refusal({ kind: 'nothingToLand', item: item.id });
  const job = await changeBoard(board, () => startJob(board, programs, { kind: 'proof', item: item.id }));
  if (!(await waitForJob(board, job, Infinity, signal))) return;
  await withChangesLock(board, async () => {
    const { report, proof, change } = readWork(board, item.id);
    if (!report || !proof || !change) return;
    const claimed = { item, contract, proof, head: change.head, covers: report.covers };
    updateWork(board, item.id, { report: { ...report, criteria: await proveCriteria(board, programs, claimed) } });
  });
}
