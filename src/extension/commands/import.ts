import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { paragraphs } from '../../core/text';
import { FORMATS, dataIn, requireData } from '../../import/formats';
import { importItems } from '../../import/import';
import type { ImportRequest } from '../../import/import';
import { remarksOf, summaryOf } from '../../import/report';
import type { ImportReport } from '../../import/report';
import type { Format } from '../../import/source';
import { nativePath } from '../../store/real-path';
import { workspaceFolders } from '../boards';
import { forPerson, t } from '../language';
import type { LiveBoard } from '../live-board';
import { explainToPerson, plain, withCancellableProgress } from '../messages';
import { currentBoard } from './context';
import type { CommandContext } from './context';
import { settleAllProposals } from './proposals';

async function askPath(format: Format, root: string): Promise<string | undefined> {
  // Windows copies a path with quotes around it.
  const resolve = (typed: string): string => path.resolve(root, nativePath(typed.trim().replace(/^"(.*)"$/, '$1')));
  const typed = await vscode.window.showInputBox({
    title: t('Import from {0}', format.title),
    prompt: t('The path of the project, or of its {0}', format.places[0]!),
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void requireData(format, resolve(text));
      } catch (error) {
        return plain(explainToPerson(error).message);
      }
    },
  });
  return typed === undefined ? undefined : resolve(typed);
}

async function pickSource({ place }: LiveBoard): Promise<ImportRequest | undefined> {
  const folders = [place.workDir, ...workspaceFolders()].filter((folder) => fs.existsSync(folder));
  const found = FORMATS.flatMap((format) =>
    [...new Set(folders.flatMap((folder) => dataIn(format, folder) ?? []))].map((data) => ({
      label: format.title,
      description: plain(vscode.workspace.asRelativePath(data)),
      format,
      data,
    })),
  );
  const elsewhere = FORMATS.map((format) => ({
    label: `${format.title}…`,
    description: t('Give a path'),
    format,
    data: undefined,
  }));
  const options = { title: t('Import'), placeHolder: t('Choose what to import from') };
  const picked = await vscode.window.showQuickPick([...found, ...elsewhere], options);
  const data = picked && (picked.data ?? (await askPath(picked.format, place.workDir)));
  return picked && data ? { format: picked.format, path: data } : undefined;
}

function importWithProgress(live: LiveBoard, request: ImportRequest): Thenable<ImportReport> {
  return withCancellableProgress(t('Importing from {0}', request.format.title), async (signal, progress) => {
    await live.refresh('everything');
    return forPerson(() =>
      importItems(live.writable(), live.catalog.cards(), {
        ...request,
        signal,
        onProgress: (done, total) => progress.report({ message: t('{0} of {1}', done, total), increment: 100 / total }),
      }),
    );
  });
}

export async function importFromTool(context: CommandContext): Promise<void> {
  const live = await currentBoard(context);
  const request = await pickSource(live);
  if (!request) return;
  const report = await importWithProgress(live, request);
  await live.refresh('everything');
  const [summary, remarks] = forPerson(() => [summaryOf(report), remarksOf(report)] as const);
  if (remarks) {
    const content = `${paragraphs(summary, remarks)}\n`;
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language: 'plaintext' }));
  }
  void vscode.window.showInformationMessage(summary);
  if (!report.cancelled) await settleAllProposals(live, true);
}
