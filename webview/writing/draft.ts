// What is being typed about an item. The host keeps it, so that it outlives the page, and both views share one draft.
import { sameText } from '../../src/core/writing';
import type { Writing } from '../../src/core/writing';

const KEEP_AFTER_MS = 250;
/** The click that gives the page the focus also has the draft read again, and was meant for the text before. */
const UNSEEN_MS = 1000;

interface DraftHost {
  /** Nothing, where it could not be read. */
  read(): Promise<{ writing?: Writing } | undefined>;
  /** Whether it is kept. */
  keep(writing: Writing | undefined): Promise<boolean>;
  redraw(): void;
  refuseUnseen(): void;
}

function isSame(one: Writing | undefined, other: Writing | undefined): boolean {
  return one && other ? one.title === other.title && sameText(one, other) : one === other;
}

export class Draft {
  /** Missing while nothing is typed. */
  writing: Writing | undefined;
  loaded = false;
  /** What `discard` threw away, until something else is typed. */
  discarded: Writing | undefined;

  private changes = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly awaited = new Set<Promise<unknown>>();
  private saving = false;
  /** While the host has failed to keep what is typed, its copy is the older one. */
  private isKept = Promise.resolve(true);
  private replacedAt = -Infinity;

  constructor(private readonly host: DraftHost) {}

  /** An answer that was overtaken by typing is dropped. */
  readonly load = async (): Promise<void> => {
    this.flush();
    const { changes } = this;
    const [isKept, read] = await Promise.all([this.isKept, this.host.read()]);
    if (isKept && read && changes === this.changes && !this.saving) {
      if (this.loaded && !isSame(this.writing, read.writing)) this.replacedAt = Date.now();
      this.writing = read.writing;
    }
    this.loaded = true;
    this.host.redraw();
  };

  readonly flush = (): void => {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isKept = this.host.keep(this.writing);
  };

  set(writing: Writing | undefined): void {
    this.writing = writing;
    this.discarded = undefined;
    this.changes++;
    this.replacedAt = -Infinity;
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, KEEP_AFTER_MS);
    this.host.redraw();
  }

  discard(): void {
    const { writing } = this;
    this.set(undefined);
    this.discarded = writing;
  }

  /** For an image on its way into the description, without which the draft must not be saved. */
  waitFor(work: Promise<unknown>): void {
    this.awaited.add(work);
    void work.finally(() => this.awaited.delete(work));
  }

  /** One at a time. Where `send` succeeds, the host has forgotten the draft. */
  async save(send: (writing: Writing | undefined) => Promise<boolean>): Promise<void> {
    if (this.saving) return;
    if (Date.now() - this.replacedAt < UNSEEN_MS) return this.host.refuseUnseen();
    this.saving = true;
    await Promise.allSettled(this.awaited);
    this.flush();
    const { changes } = this;
    const saved = await send(this.writing);
    this.saving = false;
    if (saved && changes === this.changes) this.writing = undefined;
    this.host.redraw();
  }
}
