// The extension speaks to the person and to agents. Only what is worded here is in the person's language.
import * as vscode from 'vscode';
import * as words from '../core/language';
import { reworded } from '../core/reworded';
import { speaking } from '../core/speaking';

/** For work that only words something for the person: it must answer no agent, and store only under a lock. */
export function forPerson<Result>(work: () => Result): Result {
  return speaking(vscode.l10n.bundle ?? {}, work);
}

/** A view, a card or a refusal, with all that was kept in English worded again for the person. */
export function wordedForPerson<Value>(value: Value): Value {
  return forPerson(() => reworded(value));
}

export const t: typeof words.t = (...phrase) => forPerson(() => words.t(...phrase));
export const plural: typeof words.plural = (...phrase) => forPerson(() => words.plural(...phrase));
