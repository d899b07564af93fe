// Item ids in any document are links, with a hover.
import path from 'node:path';
import * as vscode from 'vscode';
import { needLabel } from '../core/card';
import type { Card } from '../core/card';
import { ITEM_ID_PATTERN } from '../core/ids';
import { ITEM_FILE } from '../core/item-files';
import { priorityLabel } from '../core/priorities';
import { statusLabel } from '../core/states';
import type { Boards } from './boards';
import { forPerson, t } from './language';

function find(boards: Boards, id: string): { card: Card; file: vscode.Uri } | undefined {
  const live = boards.all.find(({ catalog }) => catalog.card(id));
  const card = live?.catalog.card(id);
  return live && card && { card, file: vscode.Uri.file(path.join(live.place.boardDir, 'items', id, ITEM_FILE)) };
}

export function registerIdLinks(boards: Boards): vscode.Disposable {
  const documents = { scheme: 'file' };
  return vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider(documents, {
      provideDocumentLinks: (document) =>
        (boards.all.length ? [...document.getText().matchAll(ITEM_ID_PATTERN)] : []).flatMap(({ 0: id, index }) => {
          const target = find(boards, id)?.file;
          const range = new vscode.Range(document.positionAt(index), document.positionAt(index + id.length));
          return target ? { range, target, tooltip: t('Open the item') } : [];
        }),
    }),
    vscode.languages.registerHoverProvider(documents, {
      provideHover(document, position) {
        const range = document.getWordRangeAtPosition(position, ITEM_ID_PATTERN);
        const card = range && find(boards, document.getText(range))?.card;
        if (!card) return undefined;
        const facts = forPerson(() => [
          statusLabel(card.status),
          card.priority && priorityLabel(card.priority),
          ...card.needs.map((need) => needLabel(need.kind)),
        ]);
        // A code block, since an address in plain text would still become a link.
        const title = new vscode.MarkdownString().appendCodeblock(card.title, 'text');
        return new vscode.Hover(
          [title, new vscode.MarkdownString().appendText(facts.filter(Boolean).join(' · '))],
          range,
        );
      },
    }),
  );
}
