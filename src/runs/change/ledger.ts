// Keeps an item's change apart from all else that happens in a worktree that it shares.
//
// For each file of the change the ledger holds two versions: the file without the item's work, and with it. An edit by
// the run moves the second. Anybody else's edit moves both, so that their difference stays the item's alone. Where
// git cannot make such an edit on the first version, because it touches the item's own lines, both stay as they are: the
// file on disk then holds more than the change does, and that is never landed or moved.
import { type Change, type FileChange, sameVersion, type Version } from '../../core/changes';
import { filesOf } from '../../git/diff';
import { mergeFiles } from '../../git/merge';
import { editTree } from '../../git/edit-tree';
import { sideOf } from '../../git/objects';
import type { Place } from '../../store/place';

export interface Edit extends FileChange {
  own: boolean;
}

export class Ledger {
  private readonly files: Map<string, FileChange>;
  /** The files in which the run went on from somebody else's edit of its lines, so that the change now holds both. */
  readonly mixed = new Set<string>();

  constructor(
    private readonly place: Place,
    files: readonly FileChange[],
  ) {
    this.files = new Map(files.map((file) => [file.path, file]));
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  forget(path: string): void {
    this.files.delete(path);
  }

  /** Takes edits in their order. Those of different files are merged together. */
  async record(edits: readonly Edit[]): Promise<void> {
    const rounds: Edit[][] = [];
    const counts = new Map<string, number>();
    for (const edit of edits.filter(({ before, after }) => !sameVersion(before, after))) {
      const round = counts.get(edit.path) ?? 0;
      counts.set(edit.path, round + 1);
      (rounds[round] ??= []).push(edit);
    }
    for (const round of rounds) {
      await this.recordOwn(round.filter(({ own }) => own));
      await this.recordOthers(round.filter(({ own }) => !own));
    }
  }

  /** The change, with every other file as it is in `tree`. Where nobody else has been at work, it starts from `formerBase`. */
  async changeIn(tree: string, formerBase = tree): Promise<Change> {
    const whole = { base: formerBase, head: tree };
    if (await this.isAllOf(whole)) return whole;
    const side = (name: 'before' | 'after'): Promise<string> =>
      editTree(this.place, tree, sideOf([...this.files.values()], name));
    const [base, head] = await Promise.all([side('before'), side('after')]);
    return { base, head };
  }

  private async isAllOf(change: Change): Promise<boolean> {
    const files = await filesOf(this.place, change);
    const isOurs = ({ path, before, after }: FileChange): boolean => {
      const own = this.files.get(path);
      return own !== undefined && sameVersion(own.before, before) && sameVersion(own.after, after);
    };
    return (
      files.length === this.files.size && files.every(isOurs) && !(await filesOf(this.place, change, 'board')).length
    );
  }

  private set(path: string, before: Version | null, after: Version | null): void {
    if (sameVersion(before, after)) this.files.delete(path);
    else this.files.set(path, { path, before, after });
  }

  private async recordOwn(edits: readonly Edit[]): Promise<void> {
    const known = (edit: Edit): FileChange => this.files.get(edit.path) ?? { ...edit, after: edit.before };
    const merged = await mergeFiles(
      this.place,
      edits.map((edit) => ({ ...edit, onto: known(edit).after })),
    );
    for (const edit of edits) {
      const { path, before } = known(edit);
      // A file that somebody had put back as it was holds nothing of theirs.
      const afresh = sameVersion(edit.before, before);
      if (!afresh && !merged.has(path)) this.mixed.add(path);
      this.set(path, before, afresh || !merged.has(path) ? edit.after : (merged.get(path) ?? null));
    }
  }

  private async recordOthers(edits: readonly Edit[]): Promise<void> {
    // An edit that wipes the item's work, as a stash does, is not followed: the change keeps that work.
    const followed = edits.flatMap((edit) => {
      const file = this.files.get(edit.path);
      return file && sameVersion(edit.before, file.after) && !sameVersion(edit.after, file.before)
        ? { ...edit, onto: file.before }
        : [];
    });
    const merged = await mergeFiles(this.place, followed);
    for (const { path, after } of followed) if (merged.has(path)) this.set(path, merged.get(path) ?? null, after);
  }
}
