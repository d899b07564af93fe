import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Card } from '../core/card';
import { Lanes } from '../core/lanes';
import type { QueueOutlook } from '../core/outlook';
import { problemIn } from '../core/problems';
import type { ChangeMark } from '../core/protocol';
import { Refusal } from '../core/refusal';
import type { ClaimView } from '../core/shared-claims';
import { UndoSteps } from '../core/undo-steps';
import type { BoardStatus } from '../core/views/board';
import { CheckAhead } from '../operations/check-ahead';
import { repairMirror } from '../operations/person/proposals';
import { claimViews } from '../operations/sharing';
import { boardStatus, changeMarks } from '../operations/views/board-status';
import { queueOutlook } from '../operations/views/queue-outlook';
import { type Stacks, stacksOf } from '../operations/views/stacks';
import { openBoard } from '../store/board';
import type { Board } from '../store/board';
import { Catalog } from '../store/catalog';
import { logError } from '../store/error-log';
import { noteWindow, type Place } from '../store/place';
import { rememberRetirements } from '../store/retirements';
import type { Person } from '../store/seals';
import { ClaimsRefresher } from './claims-refresher';
import { BranchFollower } from './branch-follower';
import type { Identity } from './identity';
import { forPerson } from './language';
import { watchBoard } from './watch';
import type { Hint } from './watch';

const SETTLE_MS = 40;
/** A running test job touches its record many times a second. */
const LOCAL_SETTLE_MS = 400;
/** Only while a run or a dispatcher is live or the guard is paused, all of which change with time alone. */
const CLOCK_MS = 60_000;
/** While a big board is first read, the cards so far are shown after `first`, and then at ever longer intervals. */
const FILL_IN_MS = { first: 700, least: 200, most: 3000 };
/** From this many cards on, the queue and the rest of the status take long enough to hold up a card that has moved. */
const BIG_BOARD = 5000;
/** Lets the editor send the page's messages, which it does on a timer. */
const SENDING_MS = 5;
const MOST_LABELS = 200;

export const UNTRUSTED = new Refusal({ kind: 'untrusted' });

const NO_STATUS: BoardStatus = {
  notices: [],
  runs: [],
  jobs: [],
  pool: { trees: 0, free: 0, bytes: 0 },
  receipts: [],
  queue: { state: 'empty', message: '', next: [], problems: [], dispatchers: [] },
};

function labelsOf(cards: readonly Card[]): string[] {
  const names = new Set<string>();
  for (const card of cards) for (const label of card.labels) names.add(label);
  return [...names].sort().slice(0, MOST_LABELS);
}

/** One board as the editor follows it. */
export class LiveBoard implements vscode.Disposable {
  readonly catalog = new Catalog();
  readonly lanes = new Lanes();
  status = NO_STATUS;
  outlook: QueueOutlook = { ready: { plan: 0, implement: 0, verify: 0 }, inTheWay: [] };
  labels: string[] = [];
  changeMarks = new Map<string, ChangeMark>();
  claims = new Map<string, ClaimView>();
  stacks: Stacks = { order: [], standsOn: new Map(), footholds: new Set() };
  indexing: { done: number; total: number } | undefined = { done: 0, total: 0 };
  /** Goes up whenever a card changes. */
  revision = 0;
  readonly undo = new UndoSteps();
  readonly branches = new BranchFollower((items = []) => {
    for (const item of items) this.note({ item });
    this.refreshIn(SETTLE_MS);
  });

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly watcher: vscode.Disposable;
  private readonly checkAhead = new CheckAhead(__dirname);
  private readonly claimsRefresher = new ClaimsRefresher(() => this.board());
  private readonly hinted = new Set<string>();
  private everythingHinted = true;
  private changedAhead: string[] = [];
  private fillInAt = Date.now() + FILL_IN_MS.first;
  private fillInMs = FILL_IN_MS.least;
  private timer: { handle: NodeJS.Timeout; dueAt: number } | undefined;
  private refreshing = Promise.resolve();

  constructor(
    readonly place: Place,
    readonly identity: Identity,
  ) {
    noteWindow(place);
    this.watcher = watchBoard(place, (hint) => {
      this.note(hint);
      this.refreshIn(hint === 'local' ? LOCAL_SETTLE_MS : SETTLE_MS);
    });
    void this.refresh();
  }

  get name(): string {
    return path.basename(this.place.root);
  }

  /** How many things need the person. Every count that they are shown is made of this one. */
  get waiting(): number {
    return this.lanes.of('needs-you').length + this.status.notices.length;
  }

  /** For reading. */
  board(): Board {
    return openBoard(this.place, this.identity.trustedKeys(this.place));
  }

  writable(): Board {
    if (!vscode.workspace.isTrusted) throw UNTRUSTED;
    return this.board();
  }

  /** Runs a decision. Call it only for a gesture in the webview, or after a modal dialog. */
  async decide<Result>(decision: (board: Board, person: Person) => Promise<Result>): Promise<Result> {
    this.writable();
    const person = await this.identity.person(this.place);
    return decision(this.board(), person);
  }

  /** Looks at these items, or all, without waiting for the watcher. */
  refresh(items: readonly string[] | 'everything' = []): Promise<void> {
    if (items === 'everything') this.note(items);
    else for (const item of items) this.note({ item });
    this.refreshing = this.refreshing.then(() => this.look());
    return this.refreshing;
  }

  /** For cards that the person has acted on, who is not kept waiting while the rest of a big board is read. */
  refreshCards(items: readonly string[]): Promise<void> {
    const whole = this.refresh(items);
    return this.indexing && this.revision ? this.lookAhead(this.board()) : whole;
  }

  /** For what changes with every keystroke. */
  refreshSoon(): void {
    this.refreshIn(LOCAL_SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer?.handle);
    this.branches.dispose();
    this.watcher.dispose();
    this.claimsRefresher.dispose();
    this.changed.dispose();
  }

  private note(hint: Hint): void {
    if (hint === 'everything') this.everythingHinted = true;
    else if (hint !== 'local') this.hinted.add(hint.item);
  }

  private refreshIn(ms: number): void {
    const dueAt = Date.now() + ms;
    if (this.timer && this.timer.dueAt <= dueAt) return;
    clearTimeout(this.timer?.handle);
    const handle = setTimeout(() => {
      this.timer = undefined;
      void this.refresh();
    }, ms);
    this.timer = { handle, dueAt };
  }

  private async look(): Promise<void> {
    const only = this.everythingHinted ? undefined : [...this.hinted];
    this.everythingHinted = false;
    this.hinted.clear();
    try {
      const board = this.board();
      if (board.retirements.length) rememberRetirements(board);
      const changed = await this.catalog.refresh(board, {
        only,
        programs: __dirname,
        onProgress: (done, total) => this.progress(done, total),
        meanwhile: () => this.lookAhead(board),
      });
      this.indexing = undefined;
      this.rearrange(changed);
      if (only && changed.length && this.lanes.size >= BIG_BOARD) {
        this.changed.fire();
        await sleep(SENDING_MS);
      }
      if (changed.length || this.changedAhead.length) this.labels = labelsOf(this.catalog.cards());
      this.status = await forPerson(() => boardStatus(board, this.catalog, vscode.workspace.isTrusted));
      this.outlook = forPerson(() => queueOutlook(board, this.catalog));
      this.changeMarks = changeMarks(board);
      this.claims = claimViews(board, this.catalog);
      void this.claimsRefresher.look();
      this.stacks = stacksOf(board);
      if (this.lanes.orderReviews(this.stacks.order)) this.revision++;
      const mendable = vscode.workspace.isTrusted && !board.problem;
      for (const id of changed.concat(this.changedAhead.splice(0)))
        if (mendable && this.catalog.card(id)?.staleMirror) await repairMirror(board, id);
      if (vscode.workspace.isTrusted) this.branches.follow(board);
      if (mendable)
        void this.checkAhead.run(board).catch((error: unknown) => logError(this.place, 'checking ahead', error));
    } catch (error) {
      logError(this.place, 'reading the board', error);
      if (!only) this.everythingHinted = true;
      this.indexing = undefined;
      this.status = { ...this.status, notices: [{ kind: 'problem', problem: problemIn('.gateboard', error) }] };
    }
    const { runs, queue, guardPausedUntil } = this.status;
    if (runs.length || queue.dispatchers.length || guardPausedUntil) this.refreshIn(CLOCK_MS);
    this.changed.fire();
  }

  /** A look at a big board takes seconds, which a card that has just been moved must not wait for. */
  private async lookAhead(board: Board): Promise<void> {
    const only = [...this.hinted];
    const fillsIn = this.indexing && Date.now() >= this.fillInAt;
    if (!only.length && !fillsIn) return;
    this.fillInAt = Date.now() + this.fillInMs;
    this.fillInMs = Math.min(this.fillInMs * 2, FILL_IN_MS.most);
    this.hinted.clear();
    const changed = await this.catalog.refresh(board, { only });
    this.changedAhead = this.changedAhead.concat(changed);
    this.rearrange(changed);
    this.changed.fire();
  }

  private rearrange(changed: readonly string[]): void {
    if (!changed.length) return;
    this.lanes.update(this.catalog, changed);
    this.lanes.orderReviews(this.stacks.order);
    this.revision++;
  }

  private progress(done: number, total: number): void {
    if (!this.indexing || done - this.indexing.done < total / 50) return;
    this.indexing = { done, total };
    this.changed.fire();
  }
}
