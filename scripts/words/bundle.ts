// The Chinese bundle beside the messages of the source.
import fs from 'node:fs';
import path from 'node:path';
import { type Bundle, OWN_LANGUAGE } from '../../src/core/language';
import { placeholdersOf, type Said } from './messages';
import { NAMES } from './prose';

export const CHINESE = 'l10n/bundle.l10n.zh-cn.json';

export function readBundle(root: string): Bundle {
  return JSON.parse(fs.readFileSync(path.join(root, CHINESE), 'utf8')) as Bundle;
}

export function compare(messages: readonly Said[], bundle: Bundle): { missing: string[]; stale: string[] } {
  const used = new Set(messages.map(({ text }) => text));
  return {
    missing: [...used].filter((text) => !bundle[text]),
    stale: Object.keys(bundle).filter((text) => !used.has(text) && text !== OWN_LANGUAGE),
  };
}

/** What is left of a text without what every language keeps as it is. */
function wordsOf(text: string): string {
  return text.replace(/`[^`]*`|\{\d+\}/g, ' ').replace(NAMES, ' ');
}

/** Why this is no translation of the message, or nothing if it is one. */
export function flawIn(message: string, chinese: string): string | undefined {
  const differs = (parts: (text: string) => unknown): boolean => String(parts(message)) !== String(parts(chinese));
  if (differs(placeholdersOf)) return 'other placeholders';
  if (differs((text) => text.match(/`[^`]*`/g)?.sort())) return 'other code';
  // Between two values, "of" and "and" may become signs.
  const hasWords = /[a-z]{2}/i.test(wordsOf(message).replace(/\b(of|and)\b/g, ''));
  if (hasWords && !/\p{Script=Han}/u.test(chinese)) return 'no Chinese';
  if (/\b[a-z]+ [a-z]+ [a-z]+\b/i.test(wordsOf(chinese.replace(/“[^”]*”/g, ' ')))) return 'English left in it';
  return undefined;
}

/** The person is "you", and has neither an agent's tools nor its flags. */
export function isForAnAgent(message: string): boolean {
  return /\bthe person\b|\bgateboard_[a-z]|(^|\s)--[a-z]/i.test(message);
}
