import type { Card } from '../../core/card';
import { withoutMirrorConflict } from '../../core/documents/item-file';
import { textOf } from '../../core/documents/item-text';
import { withItemText } from '../../core/documents/rewrite';
import type { Item } from '../../core/item';
import { pastedIn } from '../../core/pasted-images';
import type { Priority } from '../../core/priorities';
import { rankBefore } from '../../core/rank';
import { Refusal } from '../../core/refusal';
import { oneLine } from '../../core/text';
import { checkTitle } from '../../core/title';
import { clashes, rebased } from '../../core/writing';
import type { ItemText } from '../../core/writing';
import { userName } from '../../git/run';
import { changeBoard } from '../../runs/transaction';
import type { Board } from '../../store/board';
import { addItemImage, removeItemImage } from '../../store/images';
import { findItem, requireItem } from '../../store/item';
import { resolveId } from '../../store/item-ids';
import { derive, keepAge, setFields } from '../../store/item-writer';
import { forgetWriting } from '../../store/writing';
import { imagesToAdd } from './images';

export interface Edit {
  id: string;
  title?: string;
  priority?: Priority | null;
  labels?: string[];
  dependsOn?: string[];
}

/** `base` is the text that the person began with. */
export interface TextEdit {
  id: string;
  base: ItemText;
  mine: ItemText;
}

/** An edit is no event, but the first one starts the log of an item that was made by hand. */
async function changeItem(board: Board, id: string, change: (item: Item) => void): Promise<void> {
  const name = await userName(board.root);
  await changeBoard(board, () => {
    const item = requireItem(board, id);
    change(item);
    derive(board, () => keepAge(board, item, { kind: 'person', name }));
  });
}

/** The shortest chain of dependencies that leads from `first` to `last`, with both. */
function chainBetween(board: Board, first: string, last: string): string[] | undefined {
  const chains = new Map([[first, [first]]]);
  for (const [id, chain] of chains) {
    if (id === last) return chain;
    for (const name of findItem(board, id)?.file.dependsOn ?? []) {
      const next = chains.has(name) ? name : findItem(board, name)?.id;
      if (next && !chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/** One that the item has already is kept as it is, so that a cycle which came with a merge can be undone in steps. */
function checkDependency(board: Board, item: Item, name: string): string {
  if (item.file.dependsOn.includes(name)) return name;
  const id = resolveId(board, name);
  if (id === item.id) throw new Refusal({ kind: 'dependsOnItself' });
  const chain = chainBetween(board, id, item.id);
  if (chain) throw new Refusal({ kind: 'dependencyCycle', cycle: [item.id, ...chain] });
  return id;
}

export function editItem(board: Board, { id, title, priority, labels, dependsOn }: Edit): Promise<void> {
  return changeItem(board, id, (item) => {
    const dependencies = dependsOn?.map((name) => checkDependency(board, item, name));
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

/** A part that somebody else has changed meanwhile is kept, or else the edit is refused. */
export function editText(board: Board, { id, base, mine }: TextEdit): Promise<void> {
  return changeItem(board, id, (item) => {
    const { body } = item.file;
    const now = textOf(body);
    const text = rebased(base, mine, now);
    const images = imagesToAdd(board, text.description, { id: item.id, body });
    setFields(board, item, {}, (file) => {
      if (clashes(base, mine, now).length || file !== withoutMirrorConflict(item.texts.item ?? ''))
        throw new Refusal({ kind: 'textChanged', item: item.id });
      return withItemText(file, item.file, text);
    });
    for (const [name, bytes] of Object.entries(images)) addItemImage(board, item.id, name, bytes);
    const linked = [text.description, text.acceptance, item.texts.plan, item.texts.testCases].join('\n');
    for (const name of pastedIn(body)) if (!linked.includes(name)) removeItemImage(board, item.id, name);
    derive(board, () => forgetWriting(board, item.id, Object.keys(images)));
  });
}

/** Puts a card before another of its lane, or last. `lane` is in order. */
export function rankItem(board: Board, lane: readonly Card[], id: string, before: string | undefined): Promise<void> {
  const others = lane.filter((card) => card.id !== id);
  const at = others.findIndex((card) => card.id === before);
  const rank = rankBefore(others, at < 0 ? others.length : at);
  return changeItem(board, id, (item) => setFields(board, item, { rank }));
}
