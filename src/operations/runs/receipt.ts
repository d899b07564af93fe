import type { AgentStatement } from '../../core/log/events';
import type { Receipt } from '../../core/views';
import type { Board } from '../../store/board';
import { recordAgentEvent } from '../../store/item-writer';
import type { Snapshot } from '../../workspace/snapshot';
import type { Reply } from '../tool';
import { finishRun } from './ending';
import type { LiveRun } from './live-run';

const NEXT: Record<Receipt['outcome'], string> = {
  reported: 'The person takes it from here, on the board. Stop, and answer with the receipt line above.',
  blocked: 'The item is frozen until the person answers. Stop, and answer with the receipt line above.',
  failed: 'Stop, and answer with the receipt line above.',
};

export function receiptLine({ item, for: kind, outcome, summary }: Receipt): string {
  return `${item} ${outcome} (${kind}): ${summary}`;
}

/** Ends a run with its agent's last event. */
export async function endRun(
  board: Board,
  { lease, item }: LiveRun,
  last: AgentStatement,
  tree?: Snapshot,
): Promise<Reply> {
  const receipt = await finishRun(board, lease, recordAgentEvent(board, item, lease.agent, last), tree);
  return { text: receiptLine(receipt), next: NEXT[receipt.outcome], data: receipt };
}
