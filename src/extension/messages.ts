import * as vscode from 'vscode';
import { sentences } from '../core/language';
import { explain } from '../core/refusal';
import type { Words } from '../core/wording/words';
import { logError } from '../store/error-log';
import { wordedForPerson } from './language';

/** Notifications turn `[text](command:…)` into a link, and quick picks turn `$(name)` into an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

export function explainToPerson(error: unknown): Words {
  return wordedForPerson(explain(error));
}

export function showRefusal(error: unknown): void {
  logError(undefined, 'editor', error);
  const { message, next } = explainToPerson(error);
  void vscode.window.showErrorMessage(plain(sentences(message, next)));
}

export function withStatusBarProgress<Result>(title: string, work: () => Promise<Result>): Thenable<Result> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, work);
}

export function withCancellableProgress<Result>(
  title: string,
  work: (signal: AbortSignal, progress: vscode.Progress<{ message: string; increment: number }>) => Promise<Result>,
): Thenable<Result> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const cancelled = new AbortController();
    token.onCancellationRequested(() => cancelled.abort());
    return work(cancelled.signal, progress);
  });
}

/** A command can be called by an agent, and so can a quick pick's accept. No command presses a modal dialog's button. */
export function confirm<Choice extends string>(
  question: string,
  detail: string,
  ...choices: Choice[]
): Thenable<Choice | undefined> {
  return vscode.window.showInformationMessage(plain(question), { modal: true, detail: plain(detail) }, ...choices);
}
