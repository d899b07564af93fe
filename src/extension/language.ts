// The extension speaks to the person and to agents. Only what is worded here is in the person's language.
import { AsyncLocalStorage } from 'node:async_hooks';
import * as vscode from 'vscode';
import * as words from '../core/language';

const spoken = new AsyncLocalStorage<words.Bundle | undefined>();
words.takeWordsFrom(() => spoken.getStore());

/** For work that only words something for the person: it must store nothing, and answer no agent. */
export function forPerson<Result>(work: () => Result): Result {
  return spoken.run(vscode.l10n.bundle ?? {}, work);
}

export const t: typeof words.t = (...phrase) => forPerson(() => words.t(...phrase));
export const plural: typeof words.plural = (...phrase) => forPerson(() => words.plural(...phrase));
