// Hands a report back to a worker, when git cannot make it go together with the others.
import type { Clash } from '../core/changes';
import { changesSinceApproval, type Item } from '../core/item';
import { describeClash } from '../core/wording/stack';
import { withoutSecrets } from '../proof/scan/secrets';
import { readWork, updateWork } from '../runs/change/work';
import { triedEdits } from '../runs/pool/trying';
import { openDependencies } from '../runs/start';
import { changeBoard } from '../runs/transaction';
import type { Board } from '../store/board';
import { requireItem } from '../store/item';
import { recordAgentEvent } from '../store/item-writer';
import { ifUnchanged, noteRebuilding } from './rebuilding';

export interface HandedBack {
  item: string;
  reason: string;
}

/** Since the person's last decision. After that it waits for them, so that no two items keep a night busy. */
const MOST_WITHDRAWALS = 2;

function mayWithdraw(board: Board, item: Item): boolean {
  const { trail, runs, holds } = item.history.state;
  const since = trail.slice(trail.findLastIndex(({ actor }) => actor.kind === 'person') + 1);
  return (
    since.filter(({ type }) => type === 'withdrawn').length < MOST_WITHDRAWALS &&
    ![runs, holds, openDependencies(board, item), changesSinceApproval(item, board)].some(({ length }) => length)
  );
}

/** The item goes back into the queue, and its next worker starts on top of what it clashed with. */
export async function withdraw(board: Board, id: string, found: Clash): Promise<HandedBack | undefined> {
  const clash = await withoutSecrets(found);
  const work = readWork(board, id);
  return ifUnchanged(board, work, async () => {
    const item = requireItem(board, id);
    // The next claim would end the person's Try it, and take their edits out of its tree.
    if (!mayWithdraw(board, item) || (await triedEdits(board, id)).length) return undefined;
    const rebuilt = await noteRebuilding(board, item, work, clash);
    const reason = describeClash(clash, rebuilt);
    const more = clash.items.map((other) => ({ item: other, head: readWork(board, other).change?.head ?? '' }));
    await changeBoard(board, () =>
      recordAgentEvent(board, requireItem(board, id), 'Gateboard', { type: 'withdrawn', data: { reason } }),
    );
    updateWork(board, id, { rebuilt, standsOn: [...(work.standsOn ?? []), ...more], trouble: undefined });
    return { item: id, reason };
  });
}
