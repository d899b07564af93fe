// Looks after the reports beside the workers, since that may run whole test suites. It never does so twice at once.
import { explain } from '../../core/refusal';
import { type Board, openBoard } from '../../store/board';
import { logError } from '../../store/error-log';
import type { Place } from '../../store/place';

/** Keeps the reports ready to land, and gives the items that it has handed back to the queue. */
export type Tend = (board: Board, signal: AbortSignal) => Promise<{ item: string; reason: string }[]>;

export class Tending {
  /** Set while a round is under way. */
  running?: Promise<void>;
  /** How many rounds have ended. */
  rounds = 0;
  private again = false;

  constructor(
    private readonly place: Place,
    private readonly how: { tend: Tend; signal: AbortSignal; say(line: string): void; done(): void },
  ) {}

  /** Starts a round now, or after the one that is under way. */
  ask(): void {
    this.again = true;
    this.running ??= this.tend().finally(() => {
      this.running = undefined;
      this.how.done();
    });
  }

  private async tend(): Promise<void> {
    const { tend, signal, say } = this.how;
    while (this.again && !signal.aborted) {
      this.again = false;
      try {
        for (const { item, reason } of await tend(openBoard(this.place), signal))
          say(`${item} is back in the queue: ${reason}`);
      } catch (error) {
        logError(this.place, 'tending the reports', error);
        if (!signal.aborted) say(`The reports could not be checked: ${explain(error).message}`);
      }
      this.rounds++;
    }
  }
}
