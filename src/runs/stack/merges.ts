// Every report merges the whole line again, and all but its last step as the report before it did.
import type { Change } from '../../core/changes';
import { type Merged, mergeOnto } from '../../git/merge';
import { topOf } from '../../git/paths';
import { asLines, git } from '../../git/run';
import { Records } from '../../store/local-state';
import type { Place } from '../../store/place';

const MOST_KEPT = 500;

const kept = new Records<[key: string, merged: Merged][]>('merges');

export class Merges {
  private constructor(
    private readonly place: Place,
    private readonly known: Map<string, Merged>,
  ) {}

  /** No ref holds the merged trees, so git may have pruned some. */
  static async read(place: Place): Promise<Merges> {
    const entries = kept.read(place) ?? [];
    const input = asLines(entries.map(([, { tree }]) => tree));
    const found = input && (await git(topOf(place), ['cat-file', '--batch-check'], { input }));
    return new Merges(place, new Map(found.includes('missing') ? [] : entries));
  }

  async onto(change: Change, tree: string): Promise<Merged> {
    const key = [change.base, change.head, tree].join(' ');
    const known = this.known.get(key);
    if (known) return known;
    const merged = await mergeOnto(this.place, change, tree);
    kept.write(this.place, [...this.known.set(key, merged)].slice(-MOST_KEPT));
    return merged;
  }
}
