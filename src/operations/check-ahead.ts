// Finds out, before the person asks, whether each reported change can land. Their click is then usually instant.
import { headOf } from '../git/objects';
import { works } from '../runs/change/work';
import { jobOf } from '../runs/jobs/job';
import { changeToLand } from '../runs/landing/candidate';
import { landable } from '../runs/landing/land';
import type { Board } from '../store/board';
import { logError } from '../store/error-log';
import { loadItem } from '../store/item';
import { personsCheckout } from '../store/place';

/** A scheduler calls this between workers. Gives the items that it has handed back to the queue, with the reason. */
export async function tendReports(
  _board: Board,
  _how: { programs: string; signal: AbortSignal },
): Promise<{ item: string; reason: string }[]> {
  return [];
}

export class CheckAhead {
  /** For each item, the tip and the change that were last tried. */
  private readonly tried = new Map<string, string>();
  private running = false;

  /** One item at a time. A call that comes meanwhile does nothing, since the end of each check brings another call. */
  async run(board: Board): Promise<void> {
    // Tests that ran in their agent's sandbox are not run outside it before the person has asked.
    const reported = works
      .all(board)
      .filter(
        ({ report, landed, live, unfinished, last }) => report && !landed && !live && !unfinished && !last?.sandboxed,
      );
    if (this.running || !reported.length) return;
    this.running = true;
    try {
      for (const work of reported) {
        const item = loadItem(board, work.item);
        const { status, report } = item?.history.state ?? {};
        if (!item || status !== 'in-progress' || !report || !changeToLand(item, work) || jobOf(board, item.id))
          continue;
        const state = `${await headOf(personsCheckout(board))} ${work.change?.head}`;
        if (this.tried.get(item.id) === state) continue;
        this.tried.set(item.id, state);
        await landable(board, item, work, {}).catch((error: unknown) => logError(board, 'checking ahead', error));
      }
    } finally {
      this.running = false;
    }
  }
}
