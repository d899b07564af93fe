import assert from 'node:assert/strict';
import { chmodSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { archiveChanges, readVersion } from '../../src/workspace/archive';
import { git, listFiles, userName } from '../../src/git/run';
import { changesBetween, takeSnapshot, withoutGitMoves } from '../../src/workspace/snapshot';
import { at, cloneOf, folder, lines, paths, repository } from './sandbox';

const posix = { skip: process.platform === 'win32' };
const text = async (ws, version) => version && (await readVersion(ws, version)).toString();
const told = (ws, changes) =>
  Promise.all(changes.map(async ({ path, before, after }) => [path, await text(ws, before), await text(ws, after)]));

for (const [name, options] of Object.entries({
  'a repository': {},
  'a subfolder': { subfolder: 'packages/my app' },
  'a SHA-256 repository': { init: ['--object-format=sha256'] },
}))
  test(`changes in ${name} start from what was dirty`, async () => {
    const repo = repository({ a: 'a', 'd/b': 'b', gone: 'gone', idle: 'idle', '.gitignore': 'out/' }, options);
    repo.write({ a: 'dirty', idle: 'dirty too' });
    if (options.subfolder) repo.write({ '../sibling': 'x' });
    const changes = await repo.change({ a: 'A', 'd/b': 'B', gone: null, new: 'n', 'out/x': 'x', '.gateboard/x': 'x' });
    assert.deepEqual(await told(repo.ws, changes), [
      ['a', 'dirty', 'A'],
      ['d/b', 'b', 'B'],
      ['gone', 'gone', null],
      ['new', null, 'n'],
    ]);
    await archiveChanges(repo.ws, 'RUN-1', changes);
    const archive = at(join(repo.ws.localDir, 'archive'));
    assert.equal(archive.git('show', '--format=', '--name-status', 'RUN-1'), 'M\ta\nM\td/b\nD\tgone\nA\tnew');
    archive.git('fsck', '--strict');
  });

test('a first commit is no change, and the board is seen on request', async () => {
  const repo = repository();
  repo.write({ a: 'a' });
  const start = await takeSnapshot(repo.ws, { board: true });
  repo.commit({ '.gateboard/log': 'x' });
  assert.deepEqual(await changesBetween(repo.ws, start, await takeSnapshot(repo.ws)), []);
  const end = await takeSnapshot(repo.ws, { board: true });
  assert.deepEqual(paths(await changesBetween(repo.ws, JSON.parse(JSON.stringify(start)), end)), ['.gateboard/log']);
});

test('a committed change is found in a subfolder, among few paths or more than a command line holds', async () => {
  const repo = repository({ a: 'a', folder: 'a file', idle: 'idle' }, { subfolder: 'packages/app' });
  const few = await repo.change(() => repo.commit({ a: 'A', folder: null, 'folder/b': 'b', '../sibling': 'x' }));
  assert.deepEqual(await told(repo.ws, few), [
    ['a', 'a', 'A'],
    ['folder', 'a file', null],
    ['folder/b', null, 'b'],
  ]);
  const names = Array.from({ length: 90 }, (_, number) => `${'long'.repeat(25)}-${100 + number}`);
  const many = await repo.change(() => repo.commit(Object.fromEntries(names.map((name) => [name, 'x']))));
  assert.deepEqual(paths(many), names);
});

test('a CRLF checkout is no change, and a file committed with CRLF keeps it', async () => {
  const repo = repository({ unix: 'a\nb\n', dos: 'a\r\nb\r\n' });
  repo.git('config', 'core.autocrlf', 'true');
  repo.git('config', 'core.safecrlf', 'true');
  const checkout = () => (repo.write({ unix: null }), repo.git('checkout', '.'));
  assert.deepEqual(await repo.change(checkout), []);
  assert.equal(repo.read('unix'), 'a\r\nb\r\n');
  assert.deepEqual(await told(repo.ws, await repo.change({ unix: 'a\r\nc\r\n', dos: 'a\r\nc\r\n' })), [
    ['dos', 'a\r\nb\r\n', 'a\r\nc\r\n'],
    ['unix', 'a\nb\n', 'a\nc\n'],
  ]);
});

test('odd names, links and executable bits', posix, async () => {
  const repo = repository({ run: 'x' });
  const names = ['"q"', '*', '--help', ':(top)x', '__proto__', 'back\\slash', 'new\nline', 'trailing ', 'ü'];
  const changes = await repo.change(() => {
    repo.write(Object.fromEntries(names.map((name) => [name, name])));
    chmodSync(join(repo.tree, 'run'), 0o755);
    symlinkSync('nowhere', join(repo.tree, 'link'));
  });
  assert.deepEqual(paths(changes), [...names, 'link', 'run'].sort());
  assert.deepEqual(await listFiles(repo.ws), paths(changes));
  for (const { path, after } of changes) {
    assert.equal(after.mode, { __proto__: null, link: '120000', run: '100755' }[path] ?? '100644');
    assert.equal(await text(repo.ws, after), { __proto__: null, link: 'nowhere', run: 'x' }[path] ?? path);
  }
});

test('an edit is seen behind assume-unchanged, skip-worktree and a restored time', async () => {
  const repo = repository({ assumed: '1', skipped: '1' });
  repo.git('update-index', '--assume-unchanged', 'assumed');
  repo.git('update-index', '--skip-worktree', 'skipped');
  const backdated = (content) => (repo.write({ cached: content }), utimesSync(join(repo.tree, 'cached'), 1, 1));
  backdated('1');
  await setTimeout(2100);
  const changes = await repo.change(() => (repo.write({ assumed: '2', skipped: '2' }), backdated('2')));
  assert.deepEqual(paths(changes), ['assumed', 'cached', 'skipped']);
});

test('a file that .gitignore hides or uncovers is neither deleted nor made', async () => {
  const repo = repository({ '.gitignore': '.env\n' });
  repo.write({ '.env': 'secret', 'notes/a': 'mine' });
  assert.deepEqual(paths(await repo.change({ '.gitignore': 'notes/\n' })), ['.gitignore']);
});

test('staged content outlives garbage collection', async () => {
  const repo = repository({ a: 'a' });
  repo.write({ a: 'staged' });
  repo.git('add', 'a');
  const changes = await repo.change(() => (repo.git('reset', '--hard'), repo.git('gc', '--prune=now')));
  assert.deepEqual(await told(repo.ws, changes), [['a', 'staged', 'a']]);
});

test('files in submodules and nested repositories are followed', async () => {
  const repo = repository({ a: 'a' });
  repo.git('submodule', 'add', repository({ lib: 'old' }).tree, 'sub');
  repo.commit();
  const changes = await repo.change(() => {
    repo.git('init', 'fresh');
    repo.write({ 'sub/lib': 'new', 'fresh/x': 'x' });
  });
  assert.deepEqual(await told(repo.ws, changes), [
    ['fresh/x', null, 'x'],
    ['sub/lib', 'old', 'new'],
  ]);
  const sub = at(join(repo.tree, 'sub'), repo.ws.localDir);
  assert.deepEqual(await repo.change(() => sub.commit()), []);
  assert.deepEqual(await told(sub.ws, await sub.change({ lib: 'newer' })), [['lib', 'new', 'newer']]);
});

test('parallel snapshots of a linked worktree, under foreign GIT_ variables, leave git as it was', async (t) => {
  const main = repository({ a: 'a' });
  const linked = at(folder(), main.ws.localDir);
  main.git('worktree', 'add', linked.tree);
  const index = linked.git('rev-parse', '--path-format=absolute', '--git-path', 'index');
  const state = () => [readFileSync(index), main.git('for-each-ref'), main.git('count-objects')];
  const untouched = state();
  const start = await takeSnapshot(linked.ws);
  linked.write({ a: 'A', b: 'b' });
  const foreign = { GIT_DIR: join(repository().tree, '.git'), GIT_INDEX_FILE: join(folder(), 'index') };
  const clear = () => Object.keys(foreign).forEach((name) => delete process.env[name]);
  t.after(clear);
  Object.assign(process.env, foreign);
  const look = async () => changesBetween(linked.ws, start, await takeSnapshot(linked.ws));
  for (const changes of await Promise.all([look(), look(), look(), look()]))
    assert.deepEqual(paths(changes), ['a', 'b']);
  clear();
  assert.deepEqual(state(), untouched);
});

test('git names the user, and its failure is a refusal', async () => {
  assert.equal(await userName(folder()), 'Tester');
  await assert.rejects(git(repository().tree, ['cat-file', '-p', 'nothing']), { code: 'git-failed' });
  await assert.rejects(git(join(folder(), 'absent'), ['status']), { code: 'no-git' });
});

async function ownChanges(repo, act) {
  const start = await takeSnapshot(repo.ws);
  act();
  const end = await takeSnapshot(repo.ws);
  return told(repo.ws, await withoutGitMoves(repo.ws, start, end, await changesBetween(repo.ws, start, end)));
}

for (const [name, integrate] of Object.entries({
  'committed before a merging pull': (repo) => (repo.commit(), repo.git('pull', '--no-rebase', '--no-edit')),
  'committed before a rebasing pull': (repo) => (repo.commit(), repo.git('pull', '--rebase')),
  'stashed around a pull': (repo) => repo.git('pull', '--rebase', '--autostash'),
  'committed before an unfinished merge': (repo) => (repo.commit(), repo.git('pull', '--no-rebase', '--no-commit')),
  'committed before a merge concluded by hand': (repo) => {
    repo.commit();
    repo.git('pull', '--no-rebase', '--no-commit');
    repo.commit();
  },
}))
  test(`an edit ${name} is all that remains`, async () => {
    const origin = repository({ shared: lines(), theirs: '1', old: 'old' });
    const repo = cloneOf(origin);
    origin.commit({ shared: lines({ 9: 'pulled' }), theirs: '2', old: null, added: 'x' });
    assert.deepEqual(await ownChanges(repo, () => (repo.write({ shared: lines({ 1: 'mine' }) }), integrate(repo))), [
      ['shared', lines({ 9: 'pulled' }), lines({ 1: 'mine', 9: 'pulled' })],
    ]);
  });

test('a checkout or an abandoned merge is no change, but a file taken from a branch is', async () => {
  const repo = repository({ a: '1' });
  repo.git('checkout', '-b', 'side');
  repo.commit({ a: '2' });
  assert.deepEqual(await ownChanges(repo, () => repo.git('checkout', 'main')), []);
  repo.git('merge', '--no-ff', '--no-commit', 'side');
  assert.deepEqual(await ownChanges(repo, () => repo.git('merge', '--abort')), []);
  assert.deepEqual(await ownChanges(repo, () => repo.git('checkout', 'side', '--', 'a')), [['a', '1', '2']]);
});
