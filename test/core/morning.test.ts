import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeScope } from '../../src/core/scope-words';
import { roundWith, stopAfter, stopBeside } from '../../src/core/views/morning';
import { untickedAfter } from '../../src/core/views/together';

/** A capital letter is a review that cannot land. */
const stops = (ids: string) =>
  [...ids].map((id) => ({ id: id.toLowerCase(), sheet: 'review' as const, blocked: id < 'a' }));

test('a round keeps the place of what is decided, and takes news at its end', () => {
  assert.deepEqual(roundWith([...'abc'], stops('dc')), [...'abcd']);
});

test('the keys go round what still waits', () => {
  const beside = (id: string | undefined, step: 1 | -1, left = 'acd') =>
    stopBeside([...'abcd'], stops(left), id, step)?.id;
  assert.deepEqual([beside('a', 1), beside('d', 1), beside('c', -1), beside('a', -1)], [...'caad']);
  assert.deepEqual([beside('b', 1), beside('b', -1)], [...'ca']);
  assert.deepEqual([beside(undefined, 1), beside('elsewhere', -1)], [...'ad']);
  assert.equal(beside('a', 1, 'a'), undefined);
});

test('after a decision comes the rest of that item, then what lies ahead, and last what cannot land', () => {
  const after = (left: string) => stopAfter([...'abcd'], stops(left), 'b')?.id;
  assert.deepEqual(['abcd', 'acd', 'aCd', 'aCD', 'ACD', ''].map(after), [...'bcdac', undefined]);
});

test('a change is ticked with what it stands on, and unticked with what stands on it', () => {
  const entries = Object.entries({ a: [], b: ['a'], c: ['b'], d: [] }).map(([id, after]) => ({ card: { id }, after }));
  assert.deepEqual(untickedAfter(entries, [], 'a', false), [...'abc']);
  assert.deepEqual(untickedAfter(entries, [...'abcd'], 'b', true), [...'cd']);
});

test('a scope is put into plain words', () => {
  const files = ['src/a.js', 'src/old/b.js', 'src/old/c.js', 'README.md'];
  assert.deepEqual(
    describeScope(['src/**', '!src/old/**', 'README.md', 'new.js', 'docs/**', '**/*.js', '*.css', '**'], files),
    [
      'everything in src (3 files)',
      'but not src/old (2 files)',
      'the file README.md',
      'one new file, new.js',
      'a new folder, docs',
      'whatever matches **/*.js (3 files)',
      'new files that match *.css',
      'every file of the project (4 files)',
    ],
  );
});
