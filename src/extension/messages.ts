import * as vscode from 'vscode';
import { explain } from '../core/refusal';

/** Notifications turn `[text](command:…)` into a link, and quick picks turn `$(name)` into an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

export function showRefusal(error: unknown): void {
  const { message, next } = explain(error);
  void vscode.window.showErrorMessage(plain(`${message} ${next}`));
}

/** A command can be called by an agent, and so can a quick pick's accept. No command presses a modal dialog's button. */
export function confirm<Choice extends string>(
  question: string,
  detail: string,
  ...choices: Choice[]
): Thenable<Choice | undefined> {
  return vscode.window.showInformationMessage(plain(question), { modal: true, detail: plain(detail) }, ...choices);
}
