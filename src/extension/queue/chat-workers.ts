// The chats that work the queue in this window. A tool is not told which chat calls it, so a call is told by its item.
import { setTimeout as sleep } from 'node:timers/promises';
import { matchIds, spelledAsId } from '../../core/ids';
import { Refusal } from '../../core/refusal';
import { HOSTS } from '../../hosts';
import { type Launcher, liveRunsOf, receiptsOf } from '../../operations/editor-support';
import { endedLease, liveLease } from '../../store/leases';
import { onDidStartWorker } from '../chat';
import type { LiveBoard } from '../live-board';
import { ChatWorker } from './chat-worker';

type Input = Record<string, unknown>;

/** A chat that hangs must not keep its item from the person's other chats for ever. */
const LINGERS_MS = 10 * 60_000;

export class ChatWorkers {
  /** Oldest first, each until it has ended and its turn has too. */
  private chats: { live: LiveBoard; worker: ChatWorker }[] = [];

  constructor() {
    onDidStartWorker((id) => this.forget(({ hasEnded, launch }) => hasEnded && launch.item === id));
  }

  launcher(live: LiveBoard): Launcher {
    return {
      name: HOSTS.vscode.name,
      start: async (launch) => {
        const assignment = { item: launch.item, for: launch.for, at: new Date().toISOString() };
        const hasClaimed = (): boolean =>
          [liveRunsOf, receiptsOf].some((runsOf) => runsOf(live.board(), assignment).length > 0);
        const worker = new ChatWorker(launch, hasClaimed);
        this.chats.push({ live, worker });
        void worker.ended
          .then(() => Promise.race([worker.turn, sleep(LINGERS_MS, undefined, { ref: false })]))
          .then(() => this.forget((other) => other === worker));
        return worker;
      },
    };
  }

  callerOf(live: LiveBoard, { run, id }: Input): ChatWorker | undefined {
    const named = spelledAsId(String(run));
    const item = (liveLease(live.place, named) ?? endedLease(live.place, named))?.item ?? id;
    if (typeof item !== 'string') return undefined;
    return this.workersOn(live).findLast(({ launch }) => matchIds(item, [launch.item]).length > 0);
  }

  /** A chat goes on after its worker was ended, and must not take its item again, or the next one. */
  requireWanted(live: LiveBoard, claim: Input): void {
    const suspects = (claim.id ?? claim.run) ? [this.callerOf(live, claim)] : this.workersOn(live);
    const ended = suspects.find((worker) => worker?.hasEnded);
    if (ended) throw new Refusal({ kind: 'chatWorkerEnded', item: ended.launch.item });
  }

  private forget(which: (worker: ChatWorker) => boolean): void {
    this.chats = this.chats.filter(({ worker }) => !which(worker));
  }

  private workersOn(live: LiveBoard): ChatWorker[] {
    return this.chats.flatMap((chat) => (chat.live === live ? chat.worker : []));
  }
}
