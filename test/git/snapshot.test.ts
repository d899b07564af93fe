import assert from 'node:assert/strict';
import { chmodSync, lstatSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { sameVersion } from '../../src/core/changes';
import { LIMITS } from '../../src/core/limits';
import { arrivals } from '../../src/git/arrivals';
import { LastReading } from '../../src/git/last-reading';
import { codeIdOf, readVersion } from '../../src/git/objects';
import { git, listFiles, userName } from '../../src/git/run';
import { ignoreFlips, takeSnapshot, unkeptChanges } from '../../src/git/snapshot';
import { at, between, cloneOf, folder, lines, paths, repository } from '../support/repository';

const posix = { skip: process.platform === 'win32' };
const text = async (place, version) => version && (await readVersion(place, version)).toString();
const told = (place, changes) =>
  Promise.all(
    changes.map(async ({ path, before, after }) => [path, await text(place, before), await text(place, after)]),
  );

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
    assert.deepEqual(await told(repo.place, changes), [
      ['a', 'dirty', 'A'],
      ['d/b', 'b', 'B'],
      ['gone', 'gone', null],
      ['new', null, 'n'],
    ]);
    repo.git('fsck', '--strict');
  });

test('a first commit is no change, and the board is seen on request', async () => {
  const repo = repository();
  repo.write({ a: 'a' });
  const start = await takeSnapshot(repo.place);
  repo.commit();
  repo.write({ '.gateboard/log': 'x' });
  assert.equal((await takeSnapshot(repo.place)).tree, start.tree);
  const end = await takeSnapshot(repo.place, 'board');
  assert.deepEqual(paths(await between(repo.place, start, end, 'board')), ['.gateboard/log']);
});

test('a committed change is found in a subfolder, among few paths or more than a command line holds', async () => {
  const repo = repository({ a: 'a', folder: 'a file', idle: 'idle' }, { subfolder: 'packages/app' });
  const few = await repo.change(() => repo.commit({ a: 'A', folder: null, 'folder/b': 'b', '../sibling': 'x' }));
  assert.deepEqual(await told(repo.place, few), [
    ['a', 'a', 'A'],
    ['folder', 'a file', null],
    ['folder/b', null, 'b'],
    ['../sibling', null, 'x'],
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
  assert.deepEqual(await told(repo.place, await repo.change({ unix: 'a\r\nc\r\n', dos: 'a\r\nc\r\n' })), [
    ['dos', 'a\r\nb\r\n', 'a\r\nc\r\n'],
    ['unix', 'a\nb\n', 'a\nc\n'],
  ]);
});

test('odd names, links and executable bits', posix, async () => {
  const repo = repository({ run: 'x' });
  const names = [
    '"q"',
    '*',
    '--help',
    ':(top)x',
    '__proto__',
    'back\\slash',
    'constructor',
    'new\nline',
    'trailing ',
    'ü',
  ];
  const changes = await repo.change(() => {
    repo.write(Object.fromEntries(names.map((name) => [name, name])));
    chmodSync(join(repo.workDir, 'run'), 0o755);
    symlinkSync('nowhere', join(repo.workDir, 'link'));
  });
  assert.deepEqual(paths(changes), [...names, 'link', 'run'].sort());
  assert.deepEqual(await listFiles(repo.workDir), paths(changes));
  for (const { path, after } of changes) {
    assert.equal(after.mode, { __proto__: null, link: '120000', run: '100755' }[path] ?? '100644');
    assert.equal(await text(repo.place, after), { __proto__: null, link: 'nowhere', run: 'x' }[path] ?? path);
  }
});

test('an edit is seen behind assume-unchanged, skip-worktree and a restored time', async () => {
  const repo = repository({ assumed: '1', skipped: '1', later: '1' });
  repo.git('update-index', '--assume-unchanged', 'assumed');
  repo.git('update-index', '--skip-worktree', 'skipped');
  const backdated = (content) => (repo.write({ cached: content }), utimesSync(join(repo.workDir, 'cached'), 1, 1));
  backdated('1');
  await setTimeout(2100);
  const changes = await repo.change(() => (repo.write({ assumed: '2', skipped: '2' }), backdated('2')));
  assert.deepEqual(paths(changes), ['assumed', 'cached', 'skipped']);
  const hide = () => (repo.git('update-index', '--assume-unchanged', 'later'), repo.write({ later: '2' }));
  assert.deepEqual(paths(await repo.change(hide)), ['later']);
});

test('a young file that is written again within one tick of the clock is read again', () => {
  const repo = repository({ a: 'a' });
  repo.write({ draft: '1' });
  const stat = lstatSync(join(repo.workDir, 'draft'), { bigint: true });
  const at = Number(stat.ctimeMs);
  const version = { mode: '100644', blob: repo.git('hash-object', 'draft') };
  new LastReading(repo.place, 'code', at, true).replace(
    new Map([['draft', stat]]),
    '',
    new Map([['draft', version]]),
    '',
  );
  const known = () => new LastReading(repo.place, 'code', at + 60_000, true).versionOf('draft', stat);
  assert.deepEqual(known(), version);
  repo.write({ draft: '2' });
  assert.equal(known(), undefined);
});

test('a file that .gitignore hides or uncovers is neither deleted nor made', async () => {
  const repo = repository({ '.gitignore': '.env\n' });
  repo.write({ '.env': 'secret', 'notes/a': 'mine' });
  await setTimeout(50);
  const start = await takeSnapshot(repo.place);
  const changes = await repo.change({ '.gitignore': 'notes/\n', made: 'x' });
  const isFlip = ignoreFlips(repo.place, start, paths(changes));
  assert.deepEqual(paths(changes.filter(({ path, after }) => !isFlip(path, after))), ['.gitignore', 'made']);
});

test('a snapshot is taken again when git has pruned what the last one read', async () => {
  const repo = repository({ a: 'a' });
  repo.write({ draft: 'mine' });
  await setTimeout(2100);
  const { tree } = await takeSnapshot(repo.place);
  repo.git('gc', '--prune=now');
  assert.equal((await takeSnapshot(repo.place)).tree, tree);
  assert.equal(repo.git('show', `${tree}:draft`), 'mine');
});

test('a large file is named but not read, unless it is asked for and within the limit', async () => {
  const repo = repository({ a: 'a' });
  repo.write({ video: Buffer.alloc(LIMITS.untouchedFileBytes + 1), dump: '' });
  truncateSync(join(repo.workDir, 'dump'), LIMITS.changedFileBytes + 1);
  await setTimeout(50);
  const objects = repo.git('count-objects');
  const start = await takeSnapshot(repo.place);
  assert.deepEqual([start.unkept, repo.git('count-objects')], [{ dump: 'too-large', video: 'bulky' }, objects]);
  truncateSync(join(repo.workDir, 'video'), LIMITS.untouchedFileBytes + 2);
  const kept = await takeSnapshot(repo.place, 'code', ['video', 'dump']);
  assert.deepEqual([paths(await between(repo.place, start, kept)), kept.unkept], [['video'], { dump: 'too-large' }]);
  assert.deepEqual(unkeptChanges(repo.place, start, kept), ['video']);
});

test("a submodule's commit is kept, and the files inside it are only named", async () => {
  const repo = repository({ a: 'a' });
  repo.git('submodule', 'add', repository({ lib: 'old' }).workDir, 'sub');
  repo.commit();
  repo.git('init', 'fresh');
  repo.git('worktree', 'add', 'hosts/tree');
  assert.deepEqual(await repo.change({ 'sub/lib': 'new', 'fresh/x': 'x' }), []);
  assert.deepEqual((await takeSnapshot(repo.place)).unkept, { 'sub/lib': 'nested', fresh: 'nested' });
  let commit;
  const [moved] = await repo.change(() => (commit = at(join(repo.workDir, 'sub')).commit()));
  assert.deepEqual([moved.path, moved.after], ['sub', { mode: '160000', blob: commit }]);
});

test("two trees hold the same code if they differ only in the board's files", async () => {
  for (const subfolder of ['', 'packages/app']) {
    const repo = repository({ a: 'a' }, { subfolder });
    const codeAfter = (files) => codeIdOf(repo.place, repo.commit(files));
    const start = await codeIdOf(repo.place, 'HEAD');
    assert.equal(await codeAfter({ '.gateboard/log': 'x' }), start);
    const ids = [start, await codeAfter({ a: 'A' }), await codeAfter({ [subfolder ? '../sibling' : 'b']: 'x' })];
    assert.equal(new Set(ids).size, 3);
  }
});

test('parallel snapshots of a linked worktree, under foreign GIT_ variables, leave its index and refs as they were', async (t) => {
  const main = repository({ a: 'a' });
  const linked = at(folder(), '', main.place.gitCommonDir);
  main.git('worktree', 'add', linked.workDir);
  const index = linked.git('rev-parse', '--path-format=absolute', '--git-path', 'index');
  const state = () => [readFileSync(index), main.git('for-each-ref')];
  const untouched = state();
  const start = await takeSnapshot(linked.place);
  linked.write({ a: 'A', b: 'b' });
  const foreign = { GIT_DIR: join(repository().workDir, '.git'), GIT_INDEX_FILE: join(folder(), 'index') };
  const clear = () => Object.keys(foreign).forEach((name) => delete process.env[name]);
  t.after(clear);
  Object.assign(process.env, foreign);
  const look = async () => between(linked.place, start, await takeSnapshot(linked.place));
  for (const changes of await Promise.all([look(), look(), look(), look()]))
    assert.deepEqual(paths(changes), ['a', 'b']);
  clear();
  assert.deepEqual(state(), untouched);
});

test('git names the user, and its failure is a refusal', async () => {
  assert.equal(await userName(folder()), 'Tester');
  await assert.rejects(git(repository().workDir, ['cat-file', '-p', 'nothing']), { code: 'git-failed' });
  await assert.rejects(git(join(folder(), 'absent'), ['status']), { code: 'no-git' });
});

async function ownChanges(repo, act) {
  const start = await takeSnapshot(repo.place);
  act();
  const end = await takeSnapshot(repo.place);
  const changes = await between(repo.place, start, end);
  const arrived = await arrivals(repo.place, start, end, changes);
  const left = changes.map((change) =>
    arrived.has(change.path) ? { ...change, before: arrived.get(change.path) } : change,
  );
  return told(
    repo.place,
    left.filter(({ before, after }) => !sameVersion(before, after)),
  );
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
