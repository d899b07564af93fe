import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { compare, flawIn, isForAnAgent, readBundle } from '../../scripts/words/bundle';
import { readProject } from '../../scripts/words/messages';
import { OWN_LANGUAGE } from '../../src/core/language';

const root = path.resolve(import.meta.dirname, '../..');
const { messages, unwrapped, badCalls } = readProject(root);
const bundle = readBundle(root);

test('all prose for the person can be translated', () => {
  assert.ok(messages.length > 1000, `only ${messages.length} messages were found`);
  assert.deepEqual(
    unwrapped,
    [],
    'Wrap it in t() or plural(), or say why not in a comment that starts with "English:".',
  );
  assert.deepEqual(badCalls, [], 'Give a literal message and all its values, in a function.');
});

test('the Chinese bundle has every message, and no other', () => {
  const cure = 'Run `npx tsx scripts/words.ts --update`, and fill in the empty entries.';
  assert.deepEqual(compare(messages, bundle), { missing: [], stale: [] }, cure);
});

test('each translation is Chinese, and keeps the placeholders and the code', () => {
  const { [OWN_LANGUAGE]: language, ...translations } = bundle;
  const flawed = Object.entries(translations).flatMap(([message, chinese]) => {
    const flaw = flawIn(message, chinese);
    return flaw ? { flaw, message, chinese } : [];
  });
  assert.deepEqual([language, flawed], ['zh-CN', []]);
});

test('no message speaks of "the person", a tool or a flag', () => {
  assert.deepEqual(
    messages.filter(({ text }) => isForAnAgent(text)),
    [],
  );
});
