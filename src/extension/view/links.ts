import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { descriptionLine } from '../../core/documents/rewrite';
import type { Item } from '../../core/item';
import { ITEM_FILE } from '../../core/item-files';
import { Refusal } from '../../core/refusal';
import { itemFolder, requireItem } from '../../store/item';
import { resolveId } from '../../store/item-ids';
import { realPath } from '../../store/real-path';
import type { LiveBoard } from '../live-board';

export async function openFile(file: string, line?: number): Promise<void> {
  const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file), { selection });
}

/** A line that is typed above the front matter would break the file. */
function descriptionIn({ texts, file, unreadable }: Item): number | undefined {
  return unreadable ? unreadable.line : descriptionLine(texts.item ?? '', file);
}

export async function openItemFile(live: LiveBoard, id: string, name: string, line?: number): Promise<void> {
  const board = live.board();
  const item = requireItem(board, id);
  // An edit of the board's copy would reach neither the branch nor the checkout.
  if (item.away) throw new Refusal({ kind: 'itemOnBranch', item: id, branch: item.away.branch });
  const file = path.join(itemFolder(board, resolveId(board, id)), name);
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isFile())
    return openFile(file, line ?? (name === ITEM_FILE ? descriptionIn(item) : undefined));
  throw new Refusal({ kind: 'noSuchFile', item: id, name });
}

/** A web address, an item, or a file of the project. Never a command, and nothing outside the project. */
export async function openLink(live: LiveBoard, id: string, href: string): Promise<void> {
  if (/^https?:\/\//i.test(href)) return void (await vscode.env.openExternal(vscode.Uri.parse(href, true)));
  if (live.catalog.card(href)) return openItemFile(live, href, ITEM_FILE);
  const board = live.board();
  const [target = '', fragment = ''] = href.split('#');
  const relative = decodeURIComponent(target).replace(/^\/+/, '');
  const isInside = (file: string): boolean => file.startsWith(board.root + path.sep);
  const file = [itemFolder(board, resolveId(board, id)), board.root]
    .map((folder) => path.resolve(folder, relative))
    .find((candidate) => isInside(candidate) && fs.existsSync(candidate) && isInside(realPath(candidate)));
  if (!file) throw new Refusal({ kind: 'badLink' });
  await openFile(file, Number(/^L?(\d+)/.exec(fragment)?.[1]) || undefined);
}
