// One worker for one item, from the preparing of its tree to its receipts.
import { randomUUID } from 'node:crypto';
import { cardOf } from '../../core/item';
import type { Refusal } from '../../core/refusal';
import type { RunKind } from '../../core/states';
import { preview } from '../../core/text';
import type { Receipt, WorkerView } from '../../core/views/queue';
import { type Board, openBoard } from '../../store/board';
import { stopRequests } from '../../store/dispatchers';
import { elsewhereOf } from '../../store/elsewhere';
import { logError } from '../../store/error-log';
import { loadItem } from '../../store/item';
import { lastSeenMs, type Lease, liveLease } from '../../store/leases';
import { readQueueState, updateQueueState } from '../../store/queue-state';
import { workerPrompt } from '../dispatch';
import { cancelJob, waitForJob } from '../jobs/job';
import { jobOf } from '../jobs/records';
import { withWorkersClaim } from '../sharing/sharing';
import { claimsElsewhere } from '../sharing/standing';
import { changeBoard } from '../transaction';
import { type Assignment, endedByPerson, failOpenRuns, hasWorked, liveRunsOf, receiptsOf } from '../worker-runs';
import type { Launcher, Worker } from './launcher';
import { prepareLog, runLogs } from './worker-log';
import { withWorkplace, type Workplace } from './workplace';

const WATCH_MS = 200;
/** For a worker's last answer, after its run has ended. */
const GRACE_MS = 10_000;
/** A longer gap between two looks means that the computer slept, which is not the worker's silence. */
const SLEPT_MS = 30_000;
const JOB_PATIENCE_SECONDS = 30;

export interface Terms {
  launcher: Launcher;
  here: boolean;
  /** Where workers without a tree start. By default, the board's folder in the caller's worktree. */
  folder?: string;
  /** The folder of Gateboard's programs. */
  programs: string;
}

/** What a shift tells its dispatcher while it lasts. */
export interface Listener {
  claimed(item: string): void;
  /** Its agent has shown that it can work. */
  worked(): void;
  receipt(receipt: Receipt): void;
  changed(): void;
}

export type Outcome =
  | { kind: 'settled' | 'dismissed' }
  /** `outrun`: another clone got the shared claim first. */
  | { kind: 'put-off' | 'outrun'; why: Refusal }
  /** `died`: it left its run open. */
  | { kind: 'unclaimed' | 'died'; how: string; output: string };

export class Shift {
  readonly view: WorkerView & { log: string };
  readonly assignment: Assignment;
  /** The person has ended its run, and the queue may be about to pause. */
  overruled = false;
  private readonly ending = new AbortController();
  /** Each run that it has claimed, and whether that has its receipt. */
  private readonly runs = new Map<string, { item: string; ended: boolean }>();
  private cutShort?: { by: 'dispatcher' | 'person' | 'clock'; reason: string };
  private worker?: Worker;
  private outcome: Outcome = { kind: 'settled' };
  private proven = false;
  /** The runs that it left open. */
  private failed: string[] = [];
  private lookedMs = Date.now();
  private activeMs = Date.now();

  constructor(
    private readonly board: Board,
    { item, title, for: kind }: { item: string; title: string; for: RunKind },
    private readonly terms: Terms,
    private readonly listener: Listener,
  ) {
    const [mark, at] = [randomUUID(), new Date().toISOString()];
    const log = `${item}-${kind}-${Date.now()}.log`;
    this.view = { mark, item, title: preview(title, 100), for: kind, stage: 'preparing', at, log };
    this.assignment = { item, for: kind, at, mark: terms.launcher.marks ? mark : undefined };
  }

  /** Returns, or throws, only when the worker has ended and its runs have too. */
  async run(): Promise<Outcome> {
    const watcher = setInterval(() => {
      try {
        this.watch();
      } catch (error) {
        logError(this.board, 'watching a worker', error);
      }
    }, WATCH_MS);
    try {
      const how = { ...this.terms, signal: this.ending.signal };
      const why = await withWorkersClaim(
        this.board,
        this.view,
        () => withWorkplace(this.board, this.view, how, (workplace) => this.work(workplace)),
        (lost) => void (this.outcome = { kind: 'outrun', why: lost }),
      );
      return this.cutShort?.by === 'person' ? { kind: 'dismissed' } : why ? { kind: 'put-off', why } : this.outcome;
    } finally {
      clearInterval(watcher);
      stopRequests.remove(this.board, this.view.mark);
    }
  }

  end(by: 'dispatcher' | 'person' | 'clock', reason: string): void {
    if (this.cutShort) return;
    this.cutShort = { by, reason };
    this.ending.abort();
    this.worker?.end();
  }

  private isStillReady(): boolean {
    const board = openBoard(this.board);
    const item = loadItem(board, this.view.item);
    if (!item || cardOf(item, board).readyFor !== this.view.for) return false;
    return !elsewhereOf(board, item) && !claimsElsewhere(board, this.view.for)(item.id);
  }

  private async work({ folder, env, apart }: Workplace): Promise<void> {
    if (this.cutShort || readQueueState(this.board).paused || !this.isStillReady()) return;
    const { item, for: kind, mark } = this.view;
    const launch = { item, for: kind, mark, folder, env, prompt: workerPrompt(item, kind, apart) };
    const worker = await this.terms.launcher.start({ ...launch, log: prepareLog(this.board, this.view.log) });
    this.worker = worker;
    this.activeMs = Date.now();
    if (this.cutShort) worker.end();
    let how = 'was lost';
    try {
      how = await worker.ended;
    } finally {
      this.worker = undefined;
      await this.endTestJob();
      await changeBoard(openBoard(this.board), () => this.settle(how, worker.lastWords()));
    }
  }

  /** Takes note of its claims and receipts, and gives its live runs. */
  private follow(): Lease[] {
    const live = liveRunsOf(this.board, this.assignment);
    const receipts = receiptsOf(this.board, this.assignment);
    for (const { run, item } of [...receipts, ...live]) {
      if (!run || this.runs.has(run)) continue;
      this.runs.set(run, { item, ended: false });
      runLogs.write(this.board, this.view.log, run);
      this.listener.claimed(item);
    }
    for (const receipt of receipts.filter(({ run = '' }) => !this.runs.get(run)?.ended)) {
      this.runs.set(receipt.run ?? '', { item: receipt.item, ended: true });
      this.overruled ||= endedByPerson(this.board, [receipt]) !== undefined;
      if (!this.overruled && !this.failed.includes(receipt.run ?? '')) this.listener.worked();
      this.activeMs = Date.now();
      this.listener.receipt(receipt);
    }
    if (!this.proven && live.some((lease) => hasWorked(this.board, lease))) {
      this.proven = true;
      this.listener.worked();
    }
    return live;
  }

  private watch(): void {
    if (stopRequests.read(this.board, this.view.mark)) this.end('person', 'The worker was ended on the board.');
    const { worker } = this;
    if (!worker) return;
    const live = this.follow();
    const isOver = this.runs.size > 0 && [...this.runs.values()].every(({ ended }) => ended);
    const [stage, run] = [isOver ? 'leaving' : this.runs.size ? 'working' : 'starting', live[0]?.run] as const;
    if (stage !== this.view.stage || run !== this.view.run) {
      Object.assign(this.view, { stage, run });
      this.listener.changed();
    }

    const now = Date.now();
    if (now - this.lookedMs > SLEPT_MS || live.some(({ item }) => jobOf(this.board, item))) this.activeMs = now;
    this.lookedMs = now;
    const signs = [this.activeMs, worker.lastSignMs(), ...live.map((lease) => lastSeenMs(this.board, lease.run))];
    const { workerTime } = this.board.config;
    if (this.overruled) this.end('dispatcher', 'Its other run was ended on the board.');
    else if (isOver && now - this.activeMs > GRACE_MS) this.end('clock', 'The worker stayed on after its run.');
    else if (!isOver && now - Math.max(...signs) > workerTime * 1000)
      this.end('clock', `The worker gave no sign of life for ${workerTime} seconds (workerTime), and was ended.`);
  }

  /** A test job is made to outlive the process that asked for it. */
  private async endTestJob(): Promise<void> {
    const job = jobOf(this.board, this.view.item);
    if (!job?.run) return;
    const isOwn = liveRunsOf(this.board, this.assignment).some(({ run }) => run === job.run);
    if (liveLease(this.board, job.run) && !isOwn) return;
    cancelJob(this.board, job);
    // Its result no longer matters, so its having none stops nothing.
    await waitForJob(this.board, job, JOB_PATIENCE_SECONDS).catch((error: unknown) =>
      logError(this.board, 'gateboard run', error),
    );
  }

  private async settle(ended: string, output: string): Promise<void> {
    const { board, assignment, cutShort } = this;
    const open = this.follow();
    const how = cutShort?.reason ?? `The worker ${ended} and left no receipt.`;
    this.failed = open.map(({ run }) => run);
    await failOpenRuns(openBoard(board), assignment, how);
    this.follow();
    if (endedByPerson(board, receiptsOf(board, assignment)) === 'stopped') updateQueueState(board, { paused: true });
    if (this.overruled || (cutShort && cutShort.by !== 'clock')) return;
    const claimed = [...this.runs.values()].some(({ item }) => item === assignment.item);
    if (open.length) this.outcome = { kind: 'died', how, output };
    else if (!claimed && this.isStillReady())
      this.outcome = { kind: 'unclaimed', how: cutShort?.reason ?? `The worker ${ended} without claiming it.`, output };
  }
}
