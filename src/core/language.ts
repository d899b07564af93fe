// Words for the person. They are English, as all that is stored or told to an agent is, until an edge supplies a bundle.
import { t as format } from '@vscode/l10n';

/** Translations by their English, as in VS Code's `bundle.l10n.*.json`. It is empty for a person who reads English. */
export type Bundle = Readonly<Record<string, string>>;
type Value = string | number;

/** The one entry of a bundle that is no message. */
export const OWN_LANGUAGE = '$language';

/** Who is being spoken to: the person, by their bundle, or else an agent. An `AsyncLocalStorage` is one of these. */
export interface Listener {
  getStore(): Bundle | undefined;
  run<Result>(bundle: Bundle | undefined, work: () => Result): Result;
}

let listener: Listener | undefined;

/** `source` is asked at every use, since one process may speak to the person and to agents. */
export function takeWordsFrom(source: Listener): void {
  listener = source;
}

function bundleNow(): Bundle | undefined {
  return listener?.getStore();
}

/** `message` is a literal, so that it can be collected. `{0}` stands for the first value. */
export function t(message: string, ...values: Value[]): string {
  return format(bundleNow()?.[message] ?? message, ...values);
}

/** `{0}` stands for `number`, and `{1}` for the first value. */
export function plural(number: number, one: string, other: string, ...values: Value[]): string {
  return t(number === 1 ? one : other, number, ...values);
}

/** The language of the words, for `Intl`. A bundle names its own, so an editor with none gets no mix of two. */
export function locale(): string {
  return bundleNow()?.[OWN_LANGUAGE] ?? 'en';
}

/** Where an agent is told of "the person" or of a tool, the person needs other words. */
export function agentOr(forAgent: string, forPerson: string): string {
  return bundleNow() ? forPerson : forAgent;
}

/** For words that are stored or may reach an agent, whoever is being spoken to. In the page, `word` must not wait. */
export function inEnglish<Result>(word: () => Result): Result {
  return listener?.getStore() ? listener.run(undefined, word) : word();
}

/** Whole sentences in a row, of which some may be missing. Chinese puts no space between them. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter((part) => typeof part === 'string').reduce(followedBy, '');
}

function followedBy(text: string, next: string): string {
  return text && next && !/[。！？]$/.test(text) ? `${text} ${next}` : text + next;
}
