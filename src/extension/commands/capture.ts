// Filing an item takes a line of text, and no model.
import path from 'node:path';
import * as vscode from 'vscode';
import type { ItemType } from '../../core/ids';
import { explain } from '../../core/refusal';
import { paragraphs, preview, quote } from '../../core/text';
import { checkTitle } from '../../core/title';
import { realPath } from '../../store/real-path';
import { fileItem } from '../../operations/person/edit';
import { userName } from '../../operations/editor-support';
import type { Boards } from '../boards';
import type { LiveBoard } from '../live-board';
import type { CommandContext } from './context';

export function askTitle(title: string, prompt: string, value?: string): Thenable<string | undefined> {
  const validateInput = (text: string): string | undefined => {
    try {
      return void checkTitle(text);
    } catch (error) {
      return explain(error).message;
    }
  };
  return vscode.window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true });
}

async function file(live: LiveBoard, type: ItemType, found: { title?: string; body?: string } = {}): Promise<void> {
  live.writable();
  const title = await (type === 'bug'
    ? askTitle('New Bug', 'What goes wrong?', found.title)
    : askTitle('New Requirement', 'What is wanted?'));
  if (!title) return;
  const id = await fileItem(live.writable(), await userName(live.place.root), { title, type, body: found.body });
  await live.refresh([id]);
  vscode.window.setStatusBarMessage(`${id} is submitted.`, 5000);
}

export function newRequirement({ boards }: CommandContext): Promise<void> {
  return file(boards.require(), 'requirement');
}

export function newBug({ boards }: CommandContext): Promise<void> {
  return file(boards.require(), 'bug');
}

/** From the selection, or the problem under the cursor, with its file and line. */
export function newBugHere(context: CommandContext): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const live = editor && context.boards.around(editor.document.uri.fsPath);
  if (!editor || !live) return newBug(context);
  const { document, selection } = editor;
  const problems = vscode.languages.getDiagnostics(document.uri).filter(({ range }) => range.intersection(selection));
  const code = selection.isEmpty ? document.lineAt(selection.start).text : document.getText(selection);
  const fence = '`'.repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const where = path.relative(live.place.workDir, realPath(document.uri.fsPath)).split(path.sep).join('/');
  const line = selection.start.line + 1;
  const body = paragraphs(
    `At [${where.replace(/[\\[\]_*`<]/g, '\\$&')}:${line}](</${encodeURI(where).replaceAll('#', '%23')}#L${line}>):`,
    `${fence}${document.languageId}\n${code.trimEnd()}\n${fence}`,
    ...problems.map(({ message }) => quote(message)),
  );
  return file(live, 'bug', { title: problems[0] && preview(problems[0].message, 200), body });
}

export function registerBugAction(boards: Boards): vscode.Disposable {
  const kind = vscode.CodeActionKind.QuickFix.append('gateboard');
  const title = 'New Bug from This Problem';
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file' },
    {
      provideCodeActions: ({ uri }, _range, { diagnostics }) =>
        diagnostics.length && boards.around(uri.fsPath)
          ? [{ title, kind, command: { title, command: 'gateboard.newBugHere' } }]
          : [],
    },
    { providedCodeActionKinds: [kind] },
  );
}
