// Where a worker starts: in a prepared tree that is its own for as long as it lives, or else in the caller's folder.
import { setTimeout as sleep } from 'node:timers/promises';
import { explain, Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import type { Board } from '../../store/board';
import { environmentOf } from '../pool/environment';
import { type Patience, withWorkersTree } from '../pool/lending';

const RETRY_MS = 500;
/** The pool is full, or a job is at work on the item. Both pass. */
const PASSING = ['busy', 'tests-running', 'locked'];
/** These concern the one item, so the queue goes on without it. */
const OF_THE_ITEM = ['waiting-on-dependencies', 'cancelled'];

export interface Workplace {
  folder: string;
  env: Record<string, string>;
  apart: boolean;
}

/** Gives the reason where the item cannot have a tree for now, and throws where no item could. */
export async function withWorkplace(
  board: Board,
  { item, for: kind }: { item: string; for: RunKind },
  how: Patience & { here: boolean; folder?: string },
  work: (workplace: Workplace) => Promise<void>,
): Promise<Refusal | undefined> {
  if (how.here || kind === 'plan') {
    await work({ folder: how.folder ?? board.workDir, env: {}, apart: false });
    return undefined;
  }
  let prepared = false;
  const deadline = Date.now() + board.config.timeLimit * 1000;
  while (!how.signal?.aborted) {
    try {
      await withWorkersTree(board, { item, kind }, how, (tree) => {
        prepared = true;
        return work({ folder: tree.workDir, env: environmentOf(tree), apart: kind === 'implement' });
      });
      break;
    } catch (error) {
      if (prepared) throw error;
      if (how.signal?.aborted) break;
      const cause = explain(error);
      if (error instanceof Refusal && OF_THE_ITEM.includes(cause.code)) return error;
      if (!PASSING.includes(cause.code) || Date.now() > deadline) throw new Refusal({ kind: 'noTreeForWorker', cause });
    }
    await sleep(RETRY_MS);
  }
  return undefined;
}
