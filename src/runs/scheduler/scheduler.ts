// The one dispatcher with no model in it, behind `gateboard run` and Run Queue. It takes no decision of the person's.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { isOutage } from '../../core/outage';
import { explain } from '../../core/refusal';
import { RUN_KINDS, type RunKind } from '../../core/states';
import { wordsFor } from '../../core/wording/reasons';
import { type Board, openBoard } from '../../store/board';
import { Catalog } from '../../store/catalog';
import { type Dispatcher, dispatchers, stopRequests, touchDispatcher } from '../../store/dispatchers';
import { logError } from '../../store/error-log';
import { processSpace } from '../../store/lock';
import type { Place } from '../../store/place';
import { followBranches } from '../pull/follow';
import { currentQueue } from '../queue';
import { keepShared } from '../sharing/sharing';
import { changeBoard } from '../transaction';
import { whyNotDispatch } from './control';
import { Crew } from './crew';
import { endingOf, type Queues, stillWaiting } from './left-over';
import type { Terms } from './shift';
import { startWhatMay } from './starting';
import { type Ending, endingFor, keepSummary, type Summary, summaryOf } from './summary';
import { type Tend, Tending } from './tending';

const POLL_MS = 500;
const BEAT_MS = 250;
const CLAIMS_FRESH_MS = 60_000;

export interface Schedule extends Terms {
  kinds: readonly RunKind[];
  /** Workers at once. By default, the config's. With `here`, implementing has one whatever this says. */
  jobs?: number;
  tend: Tend;
  signal: AbortSignal;
  say(line: string): void;
}

class Scheduler {
  private readonly catalog = new Catalog();
  private readonly stop = new AbortController();
  private readonly crew: Crew;
  private readonly tending?: Tending;
  private queues: Queues = new Map();
  /** Counts whatever makes a reading of the queue stale. */
  private changes = 0;
  private wake = new AbortController();
  private written = '';

  constructor(
    private readonly place: Place,
    private readonly schedule: Schedule,
    private readonly record: Dispatcher,
  ) {
    const changed = (): void => this.changed();
    this.crew = new Crew({ ...schedule, changed, implementerEnded: () => this.tending?.ask() });
    const done = (): void => {
      this.crew.reconsider();
      this.changed();
    };
    if (record.kinds.includes('implement'))
      this.tending = new Tending(place, { ...schedule, signal: this.stop.signal, done });
  }

  async run(): Promise<Summary> {
    const beat = setInterval(() => this.beat(), BEAT_MS);
    let ending: Ending | undefined;
    try {
      // A first index takes a while, so it is built before the lock is taken, and only caught up under it.
      await this.catalog.refresh(openBoard(this.place));
      await keepShared(openBoard(this.place), 0, true);
      this.tending?.ask();
      ending = await this.dispatch();
    } catch (error) {
      this.crew.errors.push(error);
    }
    await Promise.all(this.crew.shifts.values());
    ending ??= this.earlyEnding();
    this.stop.abort();
    await this.tending?.running;
    await this.readQueues().catch(() => {});
    clearInterval(beat);
    const board = openBoard(this.place);
    const left = stillWaiting(board, this.catalog, this.queues, this.crew.passedOver);
    return summaryOf(board, this.record, ending, this.crew.receipts, left);
  }

  private get isInterrupted(): boolean {
    return this.stop.signal.aborted || this.schedule.signal.aborted;
  }

  private get halted(): boolean {
    const isOut = isOutage(this.crew.health) && !this.crew.shifts.size;
    return this.isInterrupted || this.crew.errors.length > 0 || isOut;
  }

  /** Gives nothing where it was halted before the queue was through. */
  private async dispatch(): Promise<Ending | undefined> {
    let lastRound: number | undefined;
    while (!this.halted) {
      this.wake = new AbortController();
      await keepShared(openBoard(this.place), CLAIMS_FRESH_MS);
      const isThrough = this.crew.active.length < this.record.jobs && (await this.startWhatIsReady());
      if (isThrough && (!this.tending || this.tending.rounds === lastRound || this.isPaused))
        return endingOf(this.queues, this.crew.passedOver);
      if (isThrough) {
        // The person may have landed or sent back an item since the last round.
        lastRound = (this.tending?.rounds ?? 0) + 1;
        this.tending?.ask();
      }
      await sleep(POLL_MS, undefined, { signal: this.wake.signal }).catch(() => {});
    }
    return undefined;
  }

  private get isPaused(): boolean {
    return [...this.queues.values()].some(({ state }) => state === 'paused');
  }

  /** Whether nothing runs, and nothing is left to wait for. */
  private async startWhatIsReady(): Promise<boolean> {
    const before = this.changes;
    const board = await this.readQueues();
    if (this.halted || this.changes !== before) return false;
    if (this.isPaused) return !this.crew.shifts.size;
    const { isLeft, waiting } = startWhatMay(board, this.queues, this.crew, this.record, !!this.tending?.running);
    if (waiting && !isDeepStrictEqual(waiting, this.record.waitsFor))
      this.schedule.say(`Waiting: ${wordsFor(waiting).message}`);
    this.record.waitsFor = waiting;
    return !isLeft && !this.crew.shifts.size && !this.tending?.running;
  }

  private async readQueues(): Promise<Board> {
    const board = openBoard(this.place);
    const { kinds, here } = this.record;
    await followBranches(board);
    await changeBoard(board, async () => {
      await this.catalog.refresh(board);
      this.queues = new Map(kinds.map((kind) => [kind, currentQueue(board, this.catalog, kind, !here)]));
    });
    return board;
  }

  private earlyEnding(): Ending {
    const { errors, lastWords } = this.crew;
    for (const error of errors) logError(this.place, 'gateboard run', error);
    // Ctrl+C also reaches the git that this process runs, whose failure then says nothing.
    if (this.isInterrupted) return endingFor('interrupted', { kind: 'queueInterrupted' });
    const error = errors.length ? explain(errors[0]) : undefined;
    if (error) return { ...endingFor('error', { kind: 'relayed', words: error }), error };
    return { ...endingFor('outage', { kind: 'outage', agent: this.record.agent }), lastWords };
  }

  private changed(): void {
    this.changes++;
    this.wake.abort();
    this.beat();
  }

  /** Keeps the record true, and obeys a request to stop. Without its record, it has been taken for dead and replaced. */
  private beat(): void {
    const { place, record, crew } = this;
    try {
      const isReplaced = !dispatchers.read(place, record.id);
      if (isReplaced || this.schedule.signal.aborted || stopRequests.read(place, record.id)) {
        this.stop.abort();
        for (const shift of crew.shifts.keys()) shift.end('dispatcher', 'The queue was interrupted.');
      }
      const now = { ...record, workers: [...crew.shifts.keys()].map(({ view }) => view), backingOff: crew.backingOff };
      if (isReplaced || JSON.stringify(now) === this.written) return touchDispatcher(place, record.id);
      dispatchers.write(place, now, record.id);
      this.written = JSON.stringify(now);
    } catch (error) {
      if (!crew.errors.length) crew.errors.push(error);
    }
  }
}

/** Throws only where it cannot begin. Whatever stops it later is in the summary, which is also kept for the board. */
export async function runScheduler(place: Place, schedule: Schedule): Promise<Summary> {
  const board = openBoard(place);
  const { launcher, here } = schedule;
  const kinds = RUN_KINDS.filter((kind) => schedule.kinds.includes(kind));
  const record: Dispatcher = {
    id: randomUUID(),
    pid: process.pid,
    space: processSpace(),
    agent: launcher.name,
    marks: launcher.marks === true,
    kinds,
    jobs: here && kinds.includes('implement') ? 1 : (schedule.jobs ?? board.config.jobs),
    here,
    since: new Date().toISOString(),
    workers: [],
  };
  await changeBoard(board, () => {
    const refusal = whyNotDispatch(board, kinds);
    if (refusal) throw refusal;
    dispatchers.write(board, record, record.id);
  });
  try {
    const summary = await new Scheduler(place, schedule, record).run();
    keepSummary(place, summary);
    return summary;
  } finally {
    dispatchers.remove(place, record.id);
    stopRequests.remove(place, record.id);
  }
}
