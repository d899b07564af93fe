// A dispatcher's workers, and what it learns from their ends: which items to leave alone, and when to back off.
import type { Card } from '../../core/card';
import { afterClaim, afterSetback, afterWork, backOffMs, HEALTHY, isOutage } from '../../core/outage';
import type { RunKind } from '../../core/states';
import { preview } from '../../core/text';
import type { DispatcherView, Receipt } from '../../core/views/queue';
import { receiptLine } from '../../core/wording/dispatching';
import type { Board } from '../../store/board';
import type { PassedOver } from './left-over';
import { type Listener, type Outcome, Shift, type Terms } from './shift';
import { textFor } from './summary';
import { findLog, presentable } from './worker-log';

/** However an item keeps coming back, it must not use up a night's tokens. */
const MOST_STARTS = 10;

interface Dispatching extends Terms {
  say(line: string): void;
  /** A worker has come, gone or reached another stage. */
  changed(): void;
  implementerEnded(): void;
}

export class Crew {
  readonly shifts = new Map<Shift, Promise<void>>();
  readonly receipts: Receipt[] = [];
  readonly passedOver = new Map<string, PassedOver>();
  /** What kept a worker from starting, or from being settled. */
  readonly errors: unknown[] = [];
  health = HEALTHY;
  lastWords = '';
  private setbackAt = '';
  private readonly starts = new Map<string, number>();

  constructor(private readonly dispatching: Dispatching) {}

  /** Those that count against `jobs`. */
  get active(): Shift[] {
    return [...this.shifts.keys()].filter(({ view }) => view.stage !== 'leaving');
  }

  get backingOff(): DispatcherView['backingOff'] {
    if (!this.health.setbacks) return undefined;
    const until = new Date(Date.parse(this.setbackAt) + backOffMs(this.health)).toISOString();
    return { until, lastWords: this.lastWords };
  }

  /** After a setback, one worker at a time finds out whether the agent works. */
  get mayGrow(): boolean {
    if ([...this.shifts.keys()].some(({ overruled }) => overruled) || isOutage(this.health)) return false;
    const until = this.backingOff?.until;
    return !until || (Date.now() >= Date.parse(until) && !this.active.some(({ view }) => view.at >= this.setbackAt));
  }

  start(board: Board, { id: item, title }: Card, kind: RunKind): void {
    const { say, changed } = this.dispatching;
    const listener: Listener = {
      changed,
      claimed: (claimed) => (this.health = afterClaim(this.health, claimed)),
      worked: () => (this.health = afterWork(this.health)),
      receipt: (receipt) => this.take(receipt, findLog(board, shift.view.log)),
    };
    const shift: Shift = new Shift(board, { item, title, for: kind }, this.dispatching, listener);
    say(`${item} started (${kind}): ${preview(title, 100)}`);
    const ended = Promise.resolve()
      .then(async () => this.learn(shift, await shift.run(), findLog(board, shift.view.log)))
      .catch((error: unknown) => void this.errors.push(error))
      .finally(() => {
        this.shifts.delete(shift);
        changed();
      });
    this.shifts.set(shift, ended);
    changed();
  }

  /** What an item waited on may have changed. */
  reconsider(): void {
    for (const [item, { state }] of this.passedOver)
      if (state === 'waiting-on-dependencies') this.passedOver.delete(item);
  }

  private take(receipt: Receipt, log: string | undefined): void {
    this.receipts.push(receipt);
    this.dispatching.say(receiptLine(receipt));
    if (receipt.outcome === 'failed' && log) this.dispatching.say(`  The worker's output: ${log}`);
  }

  private passOver(item: string, why: PassedOver): void {
    this.passedOver.set(item, why);
    this.dispatching.say(`${item} is passed over: ${why.text}`);
  }

  private async learn({ view }: Shift, outcome: Outcome, log: string | undefined): Promise<void> {
    const { item } = view;
    const state = 'waiting-on-you';
    if (outcome.kind === 'put-off') {
      const { code, reason } = outcome.why;
      return this.passOver(item, { state: code === 'waiting-on-dependencies' ? code : state, ...textFor(reason) });
    }
    if (outcome.kind === 'outrun') this.dispatching.say(`${item} gets no worker. ${outcome.why.message}`);
    if (view.for === 'implement') this.dispatching.implementerEnded();
    if (outcome.kind === 'dismissed')
      return this.passOver(item, { state, ...textFor({ kind: 'workerDismissed' }), log });
    const starts = (this.starts.get(item) ?? 0) + 1;
    this.starts.set(item, starts);
    if (starts >= MOST_STARTS) this.passOver(item, { state, ...textFor({ kind: 'tooManyWorkers', starts }), log });
    if (!('how' in outcome)) return;

    const words = await presentable(outcome.output);
    const text = `${outcome.how} ${preview(words, 300)}`.trim();
    const alongside = view.at < this.setbackAt && this.health.setbacks > 0;
    this.health = afterSetback(this.health, item, outcome.kind, alongside);
    if (this.health.unclaimable.includes(item)) return this.passOver(item, { state, text, log });
    this.lastWords = words || outcome.how;
    if (!alongside) this.setbackAt = new Date().toISOString();
    if (outcome.kind === 'unclaimed') this.dispatching.say(`${item} stays ready. ${text}`);
  }
}
