// Finds out, before the person asks, whether each reported change can land. Their click is then usually instant.
import { headOf } from '../git/objects';
import { isOut } from '../runs/change/on-branch';
import { readWork } from '../runs/change/work';
import { jobOf } from '../runs/jobs/records';
import { landable } from '../runs/landing/land';
import { fateOf, landingOrder } from '../runs/stack/beneath';
import type { Board } from '../store/board';
import { logError } from '../store/error-log';
import { requireItem } from '../store/item';
import { personsCheckout } from '../store/place';
import { tendReports } from './tending';

export class CheckAhead {
  /** The tip and the changes that were last tended. */
  private tended?: string;
  /** For each item, the tip and the change that were last tried. */
  private readonly tried = new Map<string, string>();
  private running = false;

  constructor(private readonly programs: string) {}

  /** One item at a time. A call that comes meanwhile does nothing, since the end of each check brings another call. */
  async run(board: Board): Promise<void> {
    const order = this.running ? [] : landingOrder(board);
    if (!order.length) return;
    this.running = true;
    try {
      const tip = await headOf(personsCheckout(board));
      const all = JSON.stringify([tip, order.map(({ work, beneath }) => [work.change?.head, beneath])]);
      if (this.tended !== all) await tendReports(board, { programs: this.programs });
      this.tended = all;
      for (const { work, beneath } of order) {
        const onlyDropped = beneath.every(({ state }) => state === 'dropped');
        if (onlyDropped && tip === (await headOf(personsCheckout(board)))) await this.tryAlone(board, work.item, tip);
      }
    } finally {
      this.running = false;
    }
  }

  /** The person may land it out of turn. Tests that ran in their agent's sandbox are not run outside it unasked. */
  private async tryAlone(board: Board, id: string, tip: string | null): Promise<void> {
    const work = readWork(board, id);
    const state = `${tip} ${work.change?.head}`;
    if (
      work.sandboxed ||
      isOut(work) ||
      this.tried.get(id) === state ||
      fateOf(board, id) !== 'reported' ||
      jobOf(board, id)
    )
      return;
    this.tried.set(id, state);
    await landable(board, requireItem(board, id), work, {}).catch((error: unknown) =>
      logError(board, 'checking ahead', error),
    );
  }
}
