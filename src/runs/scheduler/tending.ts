// Looks after the reports beside the workers, since that may run whole test suites. It never does so twice at once.
import { explain } from '../../core/refusal';
import { tendReports } from '../../operations/tending';
import { openBoard } from '../../store/board';
import { logError } from '../../store/error-log';
import type { Place } from '../../store/place';

export class Tending {
  /** Set while a round is under way. */
  running?: Promise<void>;
  /** How many rounds have ended. */
  rounds = 0;
  private again = false;

  constructor(
    private readonly place: Place,
    private readonly how: { programs: string; signal: AbortSignal; say(line: string): void; done(): void },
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
    const { programs, signal, say } = this.how;
    while (this.again && !signal.aborted) {
      this.again = false;
      try {
        for (const { item, reason } of await tendReports(openBoard(this.place), { programs, signal, handBack: true }))
          say(`${item} is back in the queue: ${reason}`);
      } catch (error) {
        logError(this.place, 'tending the reports', error);
        if (!signal.aborted) say(`The reports could not be checked: ${explain(error).message}`);
      }
      this.rounds++;
    }
  }
}
