import type { Card } from '../../core/card';
import type { Priority } from '../../core/priorities';
import { rankBefore } from '../../core/rank';
import { Refusal } from '../../core/refusal';
import { oneLine } from '../../core/text';
import { checkTitle } from '../../core/title';
import type { Board } from '../../store/board';
import { requireItem } from '../../store/item';
import { resolveId } from '../../store/item-ids';
import { setFields } from '../../store/item-writer';
import { addItem } from '../new-item';
import type { NewItem } from '../new-item';
import { changeBoard } from '../../runs/transaction';

export interface Edit {
  id: string;
  title?: string;
  priority?: Priority | null;
  labels?: string[];
  dependsOn?: string[];
}

export function fileItem(board: Board, name: string, item: NewItem): Promise<string> {
  return changeBoard(board, () => addItem(board, { kind: 'person', name }, item));
}

export function editItem(board: Board, { id, title, priority, labels, dependsOn }: Edit): Promise<void> {
  return changeBoard(board, () => {
    const item = requireItem(board, id);
    const dependencies = dependsOn?.map((name) => (item.file.dependsOn.includes(name) ? name : resolveId(board, name)));
    if (dependencies?.includes(item.id)) throw new Refusal({ kind: 'dependsOnItself' });
    const orNone = (list: string[]): string[] | undefined =>
      list.length ? [...new Set(list.map(oneLine))] : undefined;
    setFields(board, item, {
      ...(title !== undefined && { title: checkTitle(title) }),
      ...(priority !== undefined && { priority: priority ?? undefined }),
      ...(labels && { labels: orNone(labels) }),
      ...(dependencies && { dependsOn: orNone(dependencies) }),
    });
  });
}

/** Puts a card before another of its lane, or last. `lane` is in order. */
export function rankItem(board: Board, lane: readonly Card[], id: string, before: string | undefined): Promise<void> {
  const others = lane.filter((card) => card.id !== id);
  const at = others.findIndex((card) => card.id === before);
  const rank = rankBefore(others, at < 0 ? others.length : at);
  return changeBoard(board, () => setFields(board, requireItem(board, id), { rank }));
}
