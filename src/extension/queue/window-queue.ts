// The scheduler inside this window, for Copilot's chats, which only the window can open.
import { Refusal } from '../../core/refusal';
import { runQueue } from '../../operations/run-queue';
import { log } from '../../store/error-log';
import type { LiveBoard } from '../live-board';
import { ChatWorkers } from './chat-workers';
import type { Wish } from './detached';

export class WindowQueue {
  readonly chats = new ChatWorkers();

  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();

  /** Settles when the dispatcher ends, and throws its refusal. */
  async run(live: LiveBoard, wish: Wish): Promise<void> {
    const running = runQueue(live.place, {
      ...wish,
      launcher: this.chats.launcher(live),
      programs: __dirname,
      signal: this.closing.signal,
      say: (line) => log(live.place, 'info', 'queue', line),
    });
    this.running.add(running);
    const { error } = await running.finally(() => this.running.delete(running));
    if (error) throw new Refusal({ kind: 'relayed', words: error });
  }

  /** The editor waits a few seconds for this. A run that is still live then is ended by whatever next opens the board. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.running);
  }
}
