import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import manifest from '../package.json' with { type: 'json' };
import { keyIn, manifestWords } from '../scripts/manifest-words';

const [english, chinese] = [manifestWords(), manifestWords('zh-cn')];
const HAN = /\p{Script=Han}/u;
const SHOWN = /^(title|shortTitle|category|label|contents|displayName|(user|markdown)?[dD]escription)$/;

/** Each string of the manifest, with the names that lead to it. */
function stringsIn(value: unknown, names: string[] = []): { names: string[]; text: string }[] {
  if (typeof value === 'string') return [{ names, text: value }];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => stringsIn(inner, [...names, name]));
}

const strings = stringsIn(manifest);
const isForModel = (names: string[]) => names.includes('inputSchema') || names.includes('modelDescription');
const isShown = (names: string[]) =>
  !isForModel(names) && (SHOWN.test(names.at(-1)!) || (names.includes('views') && names.at(-1) === 'name'));
const commandsIn = (text: string) => text.match(/\(command:[^)]*\)/g);

test('all that the manifest shows has a key, and nothing that a model reads has one', () => {
  const wrong = strings.filter(({ names, text }) =>
    isShown(names) ? !keyIn(text) && text !== 'Gateboard' : isForModel(names) && keyIn(text),
  );
  assert.deepEqual(wrong, []);
});

test('each key is in both languages with the same links, and no other is', () => {
  const keys = [...new Set(strings.flatMap(({ text }) => keyIn(text) ?? []))].sort();
  assert.deepEqual(Object.keys(english).sort(), keys);
  assert.deepEqual(Object.keys(chinese).sort(), keys);
  for (const key of keys) {
    assert.match(chinese[key]!, HAN, key);
    assert.deepEqual(commandsIn(chinese[key]!), commandsIn(english[key]!), key);
  }
});

test('each page of the walkthrough has a Chinese one of the same shape', () => {
  const read = (file: string) => fs.readFileSync(path.resolve(import.meta.dirname, '..', file), 'utf8');
  const linesOf = (text: string) => text.split('\n').filter((line) => /\p{Letter}/u.test(line));
  const shapeOf = (line: string) => [/^[#|-]*/.exec(line)![0], line.match(/`[^`]*`|\*\*/g)?.sort()];
  for (const { media } of manifest.contributes.walkthroughs.flatMap(({ steps }) => steps)) {
    const translated = linesOf(read(media.markdown.replace(/\.md$/, '.nls.zh-cn.md')));
    assert.deepEqual(translated.map(shapeOf), linesOf(read(media.markdown)).map(shapeOf), media.markdown);
    for (const line of translated) assert.match(line, HAN, media.markdown);
  }
});
