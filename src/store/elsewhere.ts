// What the clone remembers of other branches. It can only keep an agent from an item, and never gives a right.
import type { Card } from '../core/card';
import { accountedFor, type Elsewhere, elsewhereAmong, type KnownFinish, withElsewhere } from '../core/elsewhere';
import type { Item } from '../core/item';
import { groupBy } from '../core/lists';
import { stamp, statIfPresent } from './files';
import { type Local, Records } from './local-state';
import type { RefsMark } from './refs-mark';

/** A branch's commit, and the tree of `.gateboard/items` in it, or '' where it has none. */
export type Tip = [commit: string, items: string];

export interface BranchMemory {
  /** The refs as they were just before they were read. */
  mark: RefsMark;
  /** A digest of the trust by which the seals were judged. */
  trust: string;
  /** What was checked out. Finishes that its logs hold are not kept. */
  here: { ref: string; items: string };
  tips: Record<string, Tip>;
  finishes: KnownFinish[];
}

export type FinishesByItem = ReadonlyMap<string, readonly KnownFinish[]>;

export const branchMemories = new Records<BranchMemory>('branches');

const lastRead = new Map<string, { stamp: string; memory?: BranchMemory; byItem: FinishesByItem }>();

/** The same objects, until the record is replaced. */
export function recallBranches(place: Local): { memory?: BranchMemory; byItem: FinishesByItem } {
  const file = branchMemories.file(place);
  const now = stamp(statIfPresent(file));
  const known = lastRead.get(file);
  if (known?.stamp === now) return known;
  const memory = branchMemories.read(place);
  const read = { stamp: now, memory, byItem: groupBy(memory?.finishes ?? [], ({ item }) => item) };
  lastRead.set(file, read);
  return read;
}

/** As of the last `lookElsewhere`. */
export function elsewhereOf(place: Local, { id, history: { state } }: Item): Elsewhere | undefined {
  const known = recallBranches(place).byItem.get(id);
  return known && elsewhereAmong(known, { status: state.status, accountsFor: accountedFor(state) });
}

/** The index's cards follow from their own files alone, so what other branches say is laid over them. */
export class MarkedCards {
  private marked = new Map<string, { plain: Card; card: Card }>();
  private list: { plain: readonly Card[]; cards: readonly Card[] } | undefined;

  card(plain: Card): Card {
    const found = this.marked.get(plain.id);
    return found?.plain === plain ? found.card : withElsewhere(plain, found?.card.elsewhere);
  }

  cards(plain: readonly Card[]): readonly Card[] {
    if (!this.marked.size) return plain;
    if (this.list?.plain !== plain) this.list = { plain, cards: plain.map((card) => this.card(card)) };
    return this.list.cards;
  }

  /** Gives the ids whose marks are new, changed or gone. */
  update(place: Local, plainCard: (id: string) => Card | undefined): string[] {
    const before = this.marked;
    const changed: string[] = [];
    this.marked = new Map();
    for (const [id, known] of recallBranches(place).byItem) {
      const plain = plainCard(id);
      const elsewhere = plain && elsewhereAmong(known, plain);
      if (!plain || !elsewhere) continue;
      const old = before.get(id);
      const same = old?.plain === plain && JSON.stringify(old.card.elsewhere) === JSON.stringify(elsewhere);
      this.marked.set(id, same ? old : { plain, card: withElsewhere(plain, elsewhere) });
      if (!same) changed.push(id);
    }
    for (const id of before.keys()) if (!this.marked.has(id)) changed.push(id);
    if (changed.length) this.list = undefined;
    return changed;
  }
}
