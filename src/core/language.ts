// Words for the person. They are English, as all that is stored or told to an agent is, until an edge supplies a bundle.
import { t as format } from '@vscode/l10n';

/** Translations by their English, as in VS Code's `bundle.l10n.*.json`. */
export type Bundle = Readonly<Record<string, string>>;
type Value = string | number;

let bundleNow = (): Bundle | undefined => undefined;

/** `source` is asked at every use, since one process may speak to the person and to agents. */
export function takeWordsFrom(source: () => Bundle | undefined): void {
  bundleNow = source;
}

/** `message` is a literal, so that it can be collected. `{0}` stands for the first value. */
export function t(message: string, ...values: Value[]): string {
  return format(bundleNow()?.[message] ?? message, ...values);
}

/** `{0}` stands for `number`, and `{1}` for the first value. */
export function plural(number: number, one: string, other: string, ...values: Value[]): string {
  return t(number === 1 ? one : other, number, ...values);
}
