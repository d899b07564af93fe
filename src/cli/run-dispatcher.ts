// The dispatcher with no model in it: it asks the queue, starts workers and collects their receipts.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Card } from '../core/card';
import type { Queue } from '../core/queue';
import type { RunKind } from '../core/states';
import { listOf, preview } from '../core/text';
import { currentQueue } from '../runs/queue';
import { receiptLine } from '../operations/briefing/receipt';
import { changeBoard } from '../runs/transaction';
import { openBoard } from '../store/board';
import { Catalog } from '../store/catalog';
import type { Place } from '../store/place';
import { runWorker } from './run-worker';
import type { WorkerReceipt } from './run-worker';

const POLL_MS = 500;

export interface Dispatch {
  kind: RunKind;
  jobs: number;
  command: readonly string[];
  signal: AbortSignal;
  say(line: string): void;
}

export interface Ending extends Pick<Queue, 'message' | 'problems'> {
  state: Exclude<Queue['state'], 'ready' | 'busy'> | 'interrupted';
  receipts: WorkerReceipt[];
}

export class Dispatcher {
  private readonly catalog = new Catalog();
  private readonly workers = new Map<string, Promise<void>>();
  /** Each item's version when it was last handed out. One that a worker left unchanged would come up for ever. */
  private readonly handedOut = new Map<string, string>();
  private readonly receipts: WorkerReceipt[] = [];
  private readonly errors: unknown[] = [];
  private waitingFor?: string;

  constructor(
    private readonly place: Place,
    private readonly dispatch: Dispatch,
  ) {}

  /** Returns, or throws, only when every worker has ended and is settled. */
  async run(): Promise<Ending> {
    let ending: Omit<Ending, 'receipts'> | undefined;
    try {
      while (!ending && !this.halted) {
        if (this.workers.size < this.dispatch.jobs) ending = await this.startWhatIsReady();
        if (!ending) await Promise.race([sleep(POLL_MS), ...this.workers.values()]);
      }
    } finally {
      await Promise.all(this.workers.values());
    }
    if (this.errors.length) throw this.errors[0];
    return { ...(ending ?? { state: 'interrupted', message: 'Interrupted.', problems: [] }), receipts: this.receipts };
  }

  private get halted(): boolean {
    return this.dispatch.signal.aborted || this.errors.length > 0;
  }

  /** Gives the reason to end, once nothing runs and nothing can start. */
  private async startWhatIsReady(): Promise<Omit<Ending, 'receipts'> | undefined> {
    // A worker that ends while the queue is read makes the answer stale, for its own item and for ending.
    const running = new Set(this.workers.keys());
    const { state, message, problems, ready } = await this.readQueue();
    if (this.halted) return undefined;
    if (state === 'busy' && !running.size && this.waitingFor !== message) this.dispatch.say(`Waiting: ${message}`);
    this.waitingFor = state === 'busy' ? message : undefined;
    if (state === 'busy') return undefined;
    if (state !== 'ready') return running.size ? undefined : { state, message, problems };

    const fresh = ready.filter(({ id, version }) => !running.has(id) && this.handedOut.get(id) !== version);
    for (const card of fresh.slice(0, this.dispatch.jobs - running.size)) this.start(card);
    if (fresh.length || running.size) return undefined;
    const stuck = `The queue is waiting on you: no worker could claim ${listOf(ready.map(({ id }) => id))}.`;
    return { state: 'waiting-on-you', message: stuck, problems };
  }

  private async readQueue(): Promise<Queue> {
    const board = openBoard(this.place);
    // A first index takes a while, so it is built before the lock is taken, and only caught up under it.
    if (!this.handedOut.size) await this.catalog.refresh(board);
    return changeBoard(board, async () => {
      await this.catalog.refresh(board);
      return currentQueue(board, this.catalog, this.dispatch.kind);
    });
  }

  private start({ id, title, version }: Card): void {
    const { kind, command, signal, say } = this.dispatch;
    this.handedOut.set(id, version);
    say(`${id} started (${kind}): ${preview(title, 100)}`);
    const worker = runWorker(openBoard(this.place), command, { item: id, kind, signal })
      .then((receipts) => receipts.forEach((receipt) => this.take(receipt)))
      .catch((error: unknown) => void this.errors.push(error))
      .finally(() => this.workers.delete(id));
    this.workers.set(id, worker);
  }

  private take(receipt: WorkerReceipt): void {
    this.receipts.push(receipt);
    this.dispatch.say(receiptLine(receipt));
    if (receipt.outcome === 'failed') this.dispatch.say(`  The worker's output: ${receipt.log}`);
  }
}
