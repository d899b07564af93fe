// Lists the prose that is not translated, in the files whose paths hold one of the arguments, or in all.
// With --update it drops the bundle's stale entries, sorts it, and adds an empty entry for each missing message.
import fs from 'node:fs';
import { OWN_LANGUAGE } from '../src/core/language';
import { CHINESE, compare, readBundle } from './words/bundle';
import { readProject } from './words/messages';
import type { Said } from './words/messages';

const parts = process.argv.slice(2).filter((argument) => argument !== '--update');
const { messages, unwrapped, badCalls } = readProject('.');
const bundle = readBundle('.');
const { missing, stale } = compare(messages, bundle);

function list(heading: string, all: Said[]): void {
  const found = all.filter(({ at }) => !parts.length || parts.some((part) => at.includes(part)));
  console.log([`${heading}: ${found.length}`, ...found.map(({ at, text }) => `  ${at} ${text}`)].join('\n'));
}

list('Prose outside t() and plural()', unwrapped);
list('Calls with no literal message, too few values, or that would stay English', badCalls);
console.log(`${CHINESE}: ${missing.length} missing, ${stale.length} stale`);
if (process.argv.includes('--update')) {
  const entries = [OWN_LANGUAGE, ...messages.map(({ text }) => text).sort()];
  const updated = Object.fromEntries(entries.map((text) => [text, bundle[text] ?? '']));
  fs.writeFileSync(CHINESE, `${JSON.stringify(updated, undefined, 2)}\n`);
}
