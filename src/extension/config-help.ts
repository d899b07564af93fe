// Completion and errors in config.yml, from the parser that the board itself uses. They need no YAML extension.
import * as vscode from 'vscode';
import { CONFIG_FILE, configKeys, readConfig, unknownConfigKeys } from '../core/documents/config';
import { sentences } from '../core/language';
import { problemIn } from '../core/problems';
import { BOARD_FOLDER } from '../store/place';
import { forPerson, wordedForPerson } from './language';

const CONFIG = { pattern: `**/${BOARD_FOLDER}/${CONFIG_FILE}` };

function diagnosticsOf(document: vscode.TextDocument): vscode.Diagnostic[] {
  const diagnostic = (error: unknown, severity: vscode.DiagnosticSeverity): vscode.Diagnostic => {
    const { line = 1, message, next } = wordedForPerson(problemIn(CONFIG_FILE, error));
    const { range } = document.lineAt(Math.min(line, document.lineCount) - 1);
    return Object.assign(new vscode.Diagnostic(range, sentences(message, next), severity), { source: 'Gateboard' });
  };
  try {
    readConfig(document.getText());
    return unknownConfigKeys(document.getText()).map((unknown) =>
      diagnostic(unknown, vscode.DiagnosticSeverity.Warning),
    );
  } catch (error) {
    return [diagnostic(error, vscode.DiagnosticSeverity.Error)];
  }
}

export function registerConfigHelp(): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('gateboard');
  const check = (document: vscode.TextDocument): void => {
    if (vscode.languages.match(CONFIG, document)) diagnostics.set(document.uri, diagnosticsOf(document));
  };
  vscode.workspace.textDocuments.forEach(check);
  return vscode.Disposable.from(
    diagnostics,
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.workspace.onDidChangeTextDocument(({ document }) => check(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    vscode.languages.registerCompletionItemProvider(CONFIG, {
      provideCompletionItems(document, position) {
        if (!/^\w*$/.test(document.lineAt(position).text.slice(0, position.character))) return [];
        const unset = Object.entries(forPerson(configKeys)).filter(
          ([key]) => !new RegExp(`^${key}:`, 'm').test(document.getText()),
        );
        return unset.map(([label, detail]) => ({
          label,
          detail,
          insertText: `${label}: `,
          kind: vscode.CompletionItemKind.Property,
        }));
      },
    }),
  );
}
