import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { changedLines, composeChanges, unifiedDiff } from '../../src/workspace/changes';
import { applyChanges, differingPaths, reversed } from '../../src/workspace/restore';
import { folder, lines, paths, repository } from './sandbox';

const posix = { skip: process.platform === 'win32' };
const applied = { blocked: [], conflicted: [] };

test('a change is set aside and brought back, and either can be repeated', async () => {
  const repo = repository({ a: 'a', gone: 'x', swap: 'file' }, { subfolder: 'app' });
  const binary = Buffer.of(0, 255, 13, 10);
  const changes = await repo.change({ a: 'A', gone: null, 'new/deep/bin': binary, swap: null, 'swap/in': 'x' });
  assert.deepEqual(await differingPaths(repo.ws, changes), []);
  for (const _ of [1, 2]) assert.deepEqual(await applyChanges(repo.ws, reversed(changes)), applied);
  assert.deepEqual(readdirSync(repo.tree).sort(), ['a', 'gone', 'swap']);
  assert.equal(repo.git('status', '--porcelain'), '');
  assert.deepEqual(await differingPaths(repo.ws, changes), paths(changes));
  for (const _ of [1, 2]) assert.deepEqual(await applyChanges(repo.ws, changes), applied);
  assert.deepEqual(readFileSync(join(repo.tree, 'new/deep/bin')), binary);
  assert.deepEqual(await differingPaths(repo.ws, changes), []);
});

test('line ends come back as they were under autocrlf', async () => {
  const repo = repository({ clean: 'a\nb\n' }, { subfolder: 'app' });
  repo.git('config', 'core.autocrlf', 'true');
  repo.write({ clean: null, mixed: 'a\r\nb\n' });
  repo.git('checkout', '.');
  const changes = await repo.change({ clean: 'x\n', mixed: 'y\r\n' });
  await applyChanges(repo.ws, reversed(changes));
  assert.deepEqual([repo.read('clean'), repo.read('mixed')], ['a\r\nb\r\n', 'a\r\nb\n']);
  await applyChanges(repo.ws, changes);
  assert.deepEqual([repo.read('clean'), repo.read('mixed')], ['x\n', 'y\r\n']);
});

test('links, executable bits and private files come back', posix, async () => {
  const repo = repository({ run: 'x', secret: '1' });
  chmodSync(join(repo.tree, 'secret'), 0o600);
  const changes = await repo.change(() => {
    chmodSync(join(repo.tree, 'run'), 0o755);
    symlinkSync('run', join(repo.tree, 'link'));
    repo.write({ secret: '2' });
  });
  await applyChanges(repo.ws, reversed(changes));
  assert.equal(repo.git('status', '--porcelain'), '');
  await applyChanges(repo.ws, changes);
  assert.equal(readlinkSync(join(repo.tree, 'link')), 'run');
  assert.deepEqual(
    ['run', 'secret'].map((name) => statSync(join(repo.tree, name)).mode & 0o777),
    [0o755, 0o600],
  );
});

test('one edited file blocks all, unless it may be merged', async () => {
  const repo = repository({ a: lines(), b: '1' });
  const undo = reversed(await repo.change({ a: lines({ 1: 'item' }), b: '2' }));
  repo.write({ a: lines({ 1: 'item', 9: 'person' }) });
  assert.deepEqual(await applyChanges(repo.ws, undo), { blocked: ['a'], conflicted: [] });
  assert.equal(repo.read('b'), '2');
  assert.deepEqual(await applyChanges(repo.ws, undo, { merge: 'clean' }), applied);
  assert.deepEqual([repo.read('a'), repo.read('b')], [lines({ 9: 'person' }), '1']);
  repo.write({ a: lines({ 1: 'person' }) });
  assert.deepEqual(await applyChanges(repo.ws, reversed(undo), { merge: 'clean' }), { blocked: ['a'], conflicted: [] });
  assert.deepEqual(await applyChanges(repo.ws, reversed(undo), { merge: 'markers' }), {
    blocked: [],
    conflicted: ['a'],
  });
  assert.match(repo.read('a'), /^<<<<<<< current\nperson\n=======\nitem\n>>>>>>> item\n/);
});

test('nothing is written through a link, outside the tree or over a folder', posix, async () => {
  const repo = repository({ a: 'a' });
  const changes = await repo.change({ 'd/x': 'x', e: 'e' });
  const outside = folder();
  repo.write({ d: null, e: null, 'e/mine': 'mine' });
  symlinkSync(outside, join(repo.tree, 'd'));
  assert.deepEqual((await applyChanges(repo.ws, changes)).blocked, ['d/x', 'e']);
  assert.equal(existsSync(join(outside, 'x')), false);
  for (const path of ['../x', join(outside, 'x'), '.GIT/x'])
    await assert.rejects(applyChanges(repo.ws, [{ ...changes[0], path }]), { code: 'bad-path' });
});

test("an item's diff across runs leaves out what came between", async () => {
  const repo = repository({ a: lines(), clash: 'old\n' });
  const first = await repo.change({ a: lines({ 1: 'first' }), clash: 'first\n', temp: 'x' });
  repo.write({ a: lines({ 1: 'first', 5: 'other' }), clash: 'other\n' });
  const second = await repo.change({
    a: lines({ 1: 'first', 5: 'other', 9: 'second' }),
    clash: 'second\n',
    temp: null,
  });
  const own = await composeChanges(repo.ws, first, second);
  assert.deepEqual(paths(own), ['a', 'clash']);
  assert.deepEqual(await changedLines(repo.ws, own[0]), {
    added: [
      { number: 1, text: 'first' },
      { number: 9, text: 'second' },
    ],
    removed: ['line 1', 'line 9'],
    binary: false,
  });
  assert.equal(await unifiedDiff(repo.ws, [own[1]]), '--- a/clash\n+++ b/clash\n@@ -1,1 +1,1 @@\n-old\n+second\n');
});

test('a binary file has no lines', async () => {
  const repo = repository();
  const changes = await repo.change({ image: Buffer.of(1, 0, 2) });
  assert.deepEqual(await changedLines(repo.ws, changes[0]), { added: [], removed: [], binary: true });
  assert.equal(await unifiedDiff(repo.ws, changes), 'Binary files /dev/null and b/image differ\n');
});
