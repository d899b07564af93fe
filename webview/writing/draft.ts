// What is being typed about an item. The host keeps it, so that it outlives the page, and both views share one draft.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Writing } from '../../src/core/writing';
import { refusalText, refuse } from '../actions';
import { ask } from '../host';

const KEEP_AFTER_MS = 250;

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

  constructor(
    private readonly of: string,
    private readonly redraw: () => void,
  ) {}

  /** An answer that was overtaken by typing is dropped. */
  readonly load = async (): Promise<void> => {
    this.flush();
    const { changes } = this;
    const { result } = await ask<Writing>({ type: 'readWriting', of: this.of });
    if (changes === this.changes && !this.saving) this.writing = result ?? undefined;
    this.loaded = true;
    this.redraw();
  };

  readonly flush = (): void => {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    void ask({ type: 'keepWriting', of: this.of, writing: this.writing }).then(
      ({ error }) => error && refuse(refusalText(error)),
    );
  };

  set(writing: Writing | undefined): void {
    this.writing = writing;
    this.discarded = undefined;
    this.changes++;
    clearTimeout(this.timer);
    this.timer = setTimeout(this.flush, KEEP_AFTER_MS);
    this.redraw();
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
    this.saving = true;
    await Promise.allSettled(this.awaited);
    this.flush();
    const { changes } = this;
    const saved = await send(this.writing);
    this.saving = false;
    if (saved && changes === this.changes) this.writing = undefined;
    this.redraw();
  }
}

/** `of` is an item's id, or the type of a new item. */
export function useDraft(of: string): Draft {
  const [, setDrawn] = useState(0);
  const draft = useMemo(() => new Draft(of, () => setDrawn((drawn) => drawn + 1)), [of]);
  useEffect(() => {
    void draft.load();
    window.addEventListener('focus', draft.load);
    window.addEventListener('blur', draft.flush);
    return () => {
      window.removeEventListener('focus', draft.load);
      window.removeEventListener('blur', draft.flush);
      draft.flush();
    };
  }, [draft]);
  return draft;
}
