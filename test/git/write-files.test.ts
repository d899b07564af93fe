import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { reversed } from '../../src/core/changes';
import { addedLines, changeOf, hunksOf, summaryOf, unifiedDiff } from '../../src/git/diff';
import { mergeFiles } from '../../src/git/merge';
import { readVersion } from '../../src/git/objects';
import { blockedFiles, writeFiles } from '../../src/git/write-files';
import { folder, lines, repository } from '../support/repository';

const posix = { skip: process.platform === 'win32' };

test('a change is set aside and brought back, and either can be repeated', async () => {
  const repo = repository({ a: 'a', gone: 'x', swap: 'file' }, { subfolder: 'app' });
  const binary = Buffer.of(0, 255, 13, 10);
  const changes = await repo.change({ a: 'A', gone: null, 'new/deep/bin': binary, swap: null, 'swap/in': 'x' });
  for (const _ of [1, 2]) await writeFiles(repo.place, reversed(changes));
  assert.deepEqual(readdirSync(repo.workDir).sort(), ['.gateboard', 'a', 'gone', 'swap']);
  assert.equal(repo.git('status', '--porcelain'), '');
  for (const _ of [1, 2]) await writeFiles(repo.place, changes);
  assert.deepEqual(readFileSync(join(repo.workDir, 'new/deep/bin')), binary);
});

test('line ends come back as they were under autocrlf', async () => {
  const repo = repository({ clean: 'a\nb\n' }, { subfolder: 'app' });
  repo.git('config', 'core.autocrlf', 'true');
  repo.write({ clean: null, mixed: 'a\r\nb\n' });
  repo.git('checkout', '.');
  const changes = await repo.change({ clean: 'x\n', mixed: 'y\r\n' });
  await writeFiles(repo.place, reversed(changes));
  assert.deepEqual([repo.read('clean'), repo.read('mixed')], ['a\r\nb\r\n', 'a\r\nb\n']);
  await writeFiles(repo.place, changes);
  assert.deepEqual([repo.read('clean'), repo.read('mixed')], ['x\n', 'y\r\n']);
});

test('links, executable bits and private files come back', posix, async () => {
  const repo = repository({ run: 'x', secret: '1' });
  chmodSync(join(repo.workDir, 'secret'), 0o600);
  const changes = await repo.change(() => {
    chmodSync(join(repo.workDir, 'run'), 0o755);
    symlinkSync('run', join(repo.workDir, 'link'));
    repo.write({ secret: '2' });
  });
  await writeFiles(repo.place, reversed(changes));
  assert.equal(repo.git('status', '--porcelain'), '');
  await writeFiles(repo.place, changes);
  assert.equal(readlinkSync(join(repo.workDir, 'link')), 'run');
  assert.deepEqual(
    ['run', 'secret'].map((name) => statSync(join(repo.workDir, name)).mode & 0o777),
    [0o755, 0o600],
  );
});

test('a file that was edited since is never written, and can be merged where the edit is elsewhere in it', async () => {
  const repo = repository({ a: lines(), b: '1' });
  const undo = reversed(await repo.change({ a: lines({ 1: 'item' }), b: '2' }));
  const [elsewhere] = await repo.change({ a: lines({ 1: 'item', 9: 'person' }) });
  assert.deepEqual(await blockedFiles(repo.place, undo), ['a']);
  await writeFiles(repo.place, undo);
  assert.deepEqual([repo.read('a'), repo.read('b')], [lines({ 1: 'item', 9: 'person' }), '1']);
  const merged = await mergeFiles(repo.place, [{ ...undo[0], onto: elsewhere.after }]);
  assert.equal((await readVersion(repo.place, merged.get('a'))).toString(), lines({ 9: 'person' }));
  const [clashing] = await repo.change({ a: lines({ 1: 'person' }) });
  assert.equal((await mergeFiles(repo.place, [{ ...undo[0], onto: clashing.after }])).size, 0);
});

test('nothing is written through a link, outside the tree or over a folder', posix, async () => {
  const repo = repository({ a: 'a' });
  const changes = await repo.change({ 'd/x': 'x', e: 'e' });
  const outside = folder();
  repo.write({ d: null, e: null, 'e/mine': 'mine' });
  symlinkSync(outside, join(repo.workDir, 'd'));
  assert.deepEqual(await blockedFiles(repo.place, changes), ['d/x', 'e']);
  await writeFiles(repo.place, changes);
  assert.equal(existsSync(join(outside, 'x')), false);
  for (const path of ['../x', join(outside, 'x'), '.GIT/x'])
    await assert.rejects(writeFiles(repo.place, [{ ...changes[0], path }]), { code: 'bad-path' });
});

test('a diff has renames, counts and line numbers, and a binary file has no lines', async () => {
  const repo = repository({ a: lines(), old: lines({ 3: 'moved' }) }, { subfolder: 'app' });
  const changes = await repo.change({
    a: `${lines({ 1: 'first' })}last\n`,
    image: Buffer.of(1, 0, 2),
    old: null,
    renamed: lines({ 3: 'moved' }),
  });
  const change = await changeOf(repo.place, changes);
  assert.deepEqual(await summaryOf(repo.place, change), [
    { path: 'a', kind: 'changed', lines: { added: 2, removed: 1 } },
    { path: 'image', kind: 'added' },
    { path: 'renamed', kind: 'renamed', from: 'old', lines: { added: 0, removed: 0 } },
  ]);
  assert.deepEqual((await addedLines(repo.place, changes)).get(changes[0].path), [
    { number: 1, text: 'first' },
    { number: 10, text: 'last' },
  ]);
  assert.equal(await hunksOf(repo.place, changes[1]), undefined);
  assert.match(await unifiedDiff(repo.place, change), /^--- a\/a\n[^]*^Binary files [^]*^rename to renamed$/m);
});
