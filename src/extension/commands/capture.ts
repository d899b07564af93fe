// The commands that open the form for a new item.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Screen } from '../../core/protocol';
import { explain } from '../../core/refusal';
import { paragraphs, preview, quote } from '../../core/text';
import { checkTitle } from '../../core/title';
import { realPath } from '../../store/real-path';
import type { Boards } from '../boards';
import { forPerson, t } from '../language';
import type { CommandContext } from './context';

export function askTitle(title: string, prompt: string, value?: string): Thenable<string | undefined> {
  const validateInput = (text: string): string | undefined => {
    try {
      return void checkTitle(text);
    } catch (error) {
      return forPerson(() => explain(error).message);
    }
  };
  return vscode.window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true });
}

type Form = Extract<Screen, { kind: 'new-item' }>;

async function openForm(
  { boards, pages }: CommandContext,
  form: Omit<Form, 'kind'>,
  live = boards.require(),
): Promise<void> {
  live.writable();
  if (live !== boards.shown) await boards.show(live);
  await pages.reveal({ type: 'revealScreen', screen: { kind: 'new-item', ...form } });
}

export function newRequirement(context: CommandContext): Promise<void> {
  return openForm(context, { type: 'requirement' });
}

export function newBug(context: CommandContext): Promise<void> {
  return openForm(context, { type: 'bug' });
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
  const description = paragraphs(
    // English: it is stored in the item.
    `At [${where.replace(/[\\[\]_*`<]/g, '\\$&')}:${line}](</${encodeURI(where).replaceAll('#', '%23')}#L${line}>):`,
    `${fence}${document.languageId}\n${code.trimEnd()}\n${fence}`,
    ...problems.map(({ message }) => quote(message)),
  );
  const title = problems[0] && preview(problems[0].message, 200);
  return openForm(context, { type: 'bug', found: { title, description } }, live);
}

export function registerBugAction(boards: Boards): vscode.Disposable {
  const kind = vscode.CodeActionKind.QuickFix.append('gateboard');
  const title = t('New Bug from This Problem');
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
