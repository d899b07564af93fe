import { newRunId } from '../../core/ids';
import { changesSinceApproval, whyNotStart } from '../../core/item';
import type { Item } from '../../core/item';
import { scopeOf } from '../../core/log/state';
import type { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import { listOf } from '../../core/text';
import type { Board } from '../../store/board';
import { findItem } from '../../store/item';
import { recordAgentEvent } from '../../store/item-writer';
import { saveLease, settlePendingLease } from '../../store/leases';
import type { Lease } from '../../store/leases';
import { branchOf } from '../../store/place';
import { takeSnapshot } from '../../workspace/snapshot';
import type { Call } from '../tool';
import { readWork, updateWork, workspaceOf } from '../work/record';
import { followRename } from '../work/renamed';
import { makeRoomFor } from '../work/set-aside';
import { documentMarks } from './documents';
import type { LiveRun } from './live-run';
import { queueRefusal, whyBusy } from './queue';

function whyNotImplement(board: Board, item: Item): Refusal | undefined {
  const open = (item.history.state.contract?.dependsOn ?? []).flatMap((name) => {
    const status = findItem(board, name)?.history.state.status;
    return status === 'done' ? [] : `${name} (${status ?? 'missing'})`;
  });
  if (open.length) {
    const message = `${item.id} is waiting on dependencies: ${listOf(open)}.`;
    return queueRefusal({ state: 'waiting-on-dependencies', message, problems: [] });
  }
  const busy = whyBusy(board);
  return busy ? queueRefusal({ state: 'busy', message: busy, problems: [] }) : undefined;
}

/** The gate of a claim. It judges the item's files, never the index. Needs the board's lock. */
export async function startRun(
  board: Board,
  item: Item,
  kind: RunKind,
  { agent, worker }: Pick<Call, 'agent' | 'worker'>,
): Promise<LiveRun> {
  const implementing = kind === 'implement';
  const refusal =
    whyNotStart(item, kind, implementing ? changesSinceApproval(item, board) : []) ??
    (implementing ? whyNotImplement(board, item) : undefined);
  if (refusal) throw refusal;

  followRename(board, item);
  const { contract: sealed, granted } = item.history.state;
  const contract = implementing && sealed ? { ...sealed, scope: scopeOf(sealed, granted) } : undefined;
  const read = documentMarks(board, item);
  if (contract) {
    await makeRoomFor(board, item.id);
    const base = await takeSnapshot(workspaceOf(board, board));
    updateWork(board, item.id, { tree: board.tree, base, last: undefined });
  }
  const lease: Lease = {
    run: newRunId(),
    item: item.id,
    title: item.file.title,
    for: kind,
    agent,
    worker,
    tree: board.tree,
    branch: branchOf(board.tree),
    startedAt: new Date().toISOString(),
    contract,
    testsOnly: contract?.tdd === 'red-green' && contract.tests !== 'inline' && !readWork(board, item.id).red,
    read,
  };
  saveLease(board, lease, 'pending');
  const claimed = recordAgentEvent(board, item, agent, { type: 'claimed', data: { run: lease.run, for: kind } });
  settlePendingLease(board, lease.run, true);
  return { lease, item: claimed };
}
