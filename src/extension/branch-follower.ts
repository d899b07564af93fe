// Follows other branches behind the board's own refreshes, so that no card ever waits for git.
import { followBranches, followed } from '../operations/editor-support';
import { SwitchOffer } from '../operations/views/switch-offer';
import type { Board } from '../store/board';
import { recallBranches } from '../store/elsewhere';
import { logError } from '../store/error-log';
import { oneAtATime } from './one-at-a-time';

/** The offer costs a `git status`, and a running agent changes the board all the time. */
const OFFER_PAUSE_MS = 2000;

export class BranchFollower {
  /** Some of the branches to which git would not switch, because of the board's uncommitted files. */
  stoppedSwitches: string[] = [];

  private readonly offer = new SwitchOffer();
  private readonly inTurn = oneAtATime();
  private timer: NodeJS.Timeout | undefined;
  private isDisposed = false;
  private shownMarks = new Map<string, string>();

  /** `items` may read differently, although no file of theirs has changed. */
  constructor(private readonly onChange: (items?: readonly string[]) => void) {}

  follow(board: Board): void {
    const shown = recallBranches(board).memory;
    this.queueLook(board, async () => {
      await followBranches(board);
      this.showAway(board);
      return recallBranches(board).memory !== shown;
    });
    this.timer ??= setTimeout(() => this.queueLook(board, () => this.renewOffer(board)), OFFER_PAUSE_MS);
  }

  /** The board has just been committed. */
  withdrawOffer(): void {
    this.stoppedSwitches = [];
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private showAway(board: Board): void {
    const before = this.shownMarks;
    const now = new Map(followed.read(board)?.marks.map((mark) => [mark.item, JSON.stringify(mark)]));
    this.shownMarks = now;
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter((id) => before.get(id) !== now.get(id));
    if (changed.length && !this.isDisposed) this.onChange(changed);
  }

  private async renewOffer(board: Board): Promise<boolean> {
    this.timer = undefined;
    const before = String(this.stoppedSwitches);
    this.stoppedSwitches = await this.offer.stoppedBranches(board);
    return String(this.stoppedSwitches) !== before;
  }

  /** `look` gives whether it changed what is shown. */
  private queueLook(board: Board, look: () => Promise<boolean>): void {
    void this.inTurn(async () => {
      if (!this.isDisposed && (await look()) && !this.isDisposed) this.onChange();
    }).catch((error: unknown) => logError(board, 'following branches', error));
  }
}
