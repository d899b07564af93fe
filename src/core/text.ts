import { locale, t } from './language';

export const KiB = 1024;
export const MiB = 1024 * KiB;

/** For agents and the terminal. A sentence for the person takes `plural`. */
export function count(number: number, noun: string, nouns = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : nouns}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** For a preview of text that is kept whole elsewhere. */
export function preview(text: string, characters: number): string {
  const letters = Array.from(oneLine(text.slice(0, characters * 8)));
  return letters.length > characters ? `${letters.slice(0, characters - 1).join('')}…` : letters.join('');
}

export function listOf(names: readonly string[], most = 8): string {
  const more = names.length - most;
  const shown = names.slice(0, most);
  // The first use of Intl takes 15 ms, which the hook and the CLI are spared.
  const listed =
    locale() === 'en' ? shown.join(', ') : new Intl.ListFormat(locale(), { style: 'narrow' }).format(shown);
  return more > 0 ? t('{0} and {1} more', listed, more) : listed;
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1024 * MiB) return `${(bytes / 1024 / MiB).toFixed(1)} GiB`;
  return bytes >= MiB ? `${Math.round(bytes / MiB)} MiB` : `${Math.ceil(bytes / KiB)} KiB`;
}

export function duration(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return t('under a minute');
  if (minutes < 60) return t('{0} min', minutes);
  if (minutes < 48 * 60) return t('{0} h', Math.floor(minutes / 60));
  return t('{0} days', Math.floor(minutes / (24 * 60)));
}

/** Somebody's words inside a generated document, where their headings and rules cannot pass for the board's. */
export function quote(text: string): string {
  return text
    .split(/\r\n|\r|\n/)
    .map((line) => (line ? `> ${line}` : '>'))
    .join('\n');
}

/** Joins the parts that are there with blank lines. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function bullets(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Keeps text from steering a terminal. */
export function withoutControls(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
