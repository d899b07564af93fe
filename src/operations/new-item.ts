import { withFrontMatter } from '../core/documents/front-matter';
import { readItemFile } from '../core/documents/item-file';
import { newItemId } from '../core/ids';
import type { ItemType } from '../core/ids';
import { ITEM_FILE } from '../core/item-files';
import type { Actor } from '../core/log/events';
import type { Priority } from '../core/priorities';
import type { Status } from '../core/states';
import { checkTitle } from '../core/title';
import type { Board } from '../store/board';
import { checkDocument } from '../store/board-files';
import { exactId } from '../store/item-ids';
import { createItem } from '../store/item-writer';

export interface NewItem {
  title: string;
  type: ItemType;
  body?: string;
  priority?: Priority;
  labels?: string[];
  dependsOn?: string[];
  foundIn?: string;
  imported?: string;
  /** The item is submitted all the same: another status here is a proposal. */
  proposal?: Status;
  /** More files for its folder, by name. */
  documents?: Record<string, string>;
  images?: Record<string, Buffer>;
}

function unusedId(board: Board, type: ItemType): string {
  const id = newItemId(type);
  return exactId(board, id) ? unusedId(board, type) : id;
}

/** Needs the board's lock. */
export function addItem(board: Board, actor: Actor, item: NewItem, id = unusedId(board, item.type)): string {
  const { priority, labels, dependsOn, foundIn, imported } = item;
  const fields = {
    title: checkTitle(item.title),
    status: item.proposal ?? 'submitted',
    priority,
    labels,
    dependsOn,
    foundIn,
    imported,
  };
  const text = checkDocument(ITEM_FILE, withFrontMatter(fields, item.body ?? ''));
  // Never write an item that could not be read back.
  readItemFile(text, id);
  createItem(board, id, actor, { ...item.documents, [ITEM_FILE]: text }, item.images);
  return id;
}
