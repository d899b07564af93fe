// Confirm done, and the other ways in which a change reaches the person's repository.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { moveChange } from '../../src/operations/person/change';
import { takeIn } from '../../src/operations/person/take-in';
import { tryIt } from '../../src/operations/person/try-it';
import { commitItem, confirmWithoutCommit } from '../../src/operations/person/done';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { scratchFolder } from '../support/project';
import { Agent, Desk, FILES, INIT } from './desk';

const A = FILES['src/a.txt'];
const CHANGE = { 'src/a.txt': A.replace('a2\n', 'agent\n'), 'src/new.txt': 'new\n' };

/** The same reported item, with its change in the checkout, and only on its ref. */
const lying = Desk.usual();
const id = await lying.reported(CHANGE, {}, 'Add the new');
const aside = lying.copy();
await moveChange(aside.board, id, 'set-aside');
const STARTS = Object.entries({ 'in the checkout': lying, 'set aside': aside });

for (const [where, start] of STARTS) {
  test(`a change that is ${where} lands as one commit around staged and dirty work`, async () => {
    const desk = start.copy();
    const other = await desk.ready('Another');
    desk.write('NOTES.md', 'staged\n');
    desk.edit('src/a.txt', 'a7\n', 'staged\n');
    desk.git('add', 'NOTES.md', 'src/a.txt');
    desk.edit('src/a.txt', 'a11\n', 'dirty\n');
    desk.write('src/draft.txt', 'draft\n');
    assert.equal(await desk.land(id), desk.git('rev-parse', 'HEAD'));
    assert.equal(desk.git('log', '--format=%B', '-1'), `Add the new\n\nIt works.\n\nGateboard-Item: ${id}`);
    assert.deepEqual([desk.committed(), desk.git('rev-list', '--count', 'HEAD')], [Object.keys(CHANGE), '2']);
    const staged = CHANGE['src/a.txt'].replace('a7\n', 'staged\n');
    assert.deepEqual(
      [desk.show('HEAD:src/a.txt'), desk.show(':src/a.txt'), desk.read('src/a.txt')],
      [CHANGE['src/a.txt'], staged, staged.replace('a11\n', 'dirty\n')],
    );
    assert.deepEqual(desk.status(), ['M  NOTES.md', 'MM src/a.txt', '?? src/draft.txt']);
    assert.equal(desk.git('status', '--porcelain', '.gateboard'), `?? .gateboard/items/${other}/`);

    const clone = desk.clone();
    assert.deepEqual([clone.ok('check').problems, clone.card(id).status], [[], 'done']);
  });

  test(`hooks may refuse or amend a change that is ${where}, but not sweep up other work`, async () => {
    const desk = start.copy();
    desk.hook('pre-commit', 'echo "Lint says no"; exit 1');
    assert.match(await desk.refuses('commit-failed', id), /Lint says no/);

    await desk.ready('Another');
    desk.write('NOTES.md', 'mine\n');
    desk.write('src/draft.txt', 'draft\n');
    desk.hook('pre-commit', 'echo tidy > src/new.txt; git add -A');
    desk.hook('commit-msg', 'echo "Change-Id: 1" >> "$1"');
    desk.hook('post-commit', 'git rev-parse HEAD > after.log');
    const commit = await desk.land(id);
    assert.deepEqual([desk.committed(), desk.read('after.log')], [Object.keys(CHANGE), `${commit}\n`]);
    assert.equal(desk.git('ls-tree', '--name-only', 'HEAD:.gateboard/items'), id);
    assert.deepEqual([desk.show('HEAD:src/new.txt'), desk.read('src/new.txt')], ['tidy\n', 'tidy\n']);
    assert.match(desk.git('log', '-1', '--format=%(trailers)'), /^Gateboard-Item: .*\nChange-Id: 1$/);
    assert.deepEqual(desk.status(), [' M NOTES.md', '?? src/draft.txt']);
  });

  test(`a change that is ${where} can be confirmed without a commit, and committed later`, async () => {
    const desk = start.copy();
    await confirmWithoutCommit(desk.board, desk.person, desk.card(id));
    assert.deepEqual([desk.card(id).status, desk.status()], ['done', [' M src/a.txt', '?? src/new.txt']]);
    await commitItem(desk.board, desk.person, id);
    assert.deepEqual([desk.committed(), desk.git('status', '--porcelain')], [Object.keys(CHANGE), '']);
    await desk.refuses('nothing-to-commit', id, () => commitItem(desk.board, desk.person, id));
  });
}

test("what the person staged on the item's own lines stays staged, or stops the landing", async () => {
  const desk = lying.copy();
  desk.edit('src/a.txt', 'agent\n', 'agent and me\n');
  desk.git('add', 'src/a.txt');
  const [again, reverted] = [desk.copy(), desk.copy()];
  await desk.land(id);
  assert.deepEqual([desk.show('HEAD:src/a.txt'), desk.status()], [CHANGE['src/a.txt'], ['M  src/a.txt']]);

  again.edit('src/a.txt', 'agent and me\n', 'agent and I\n');
  assert.match(await again.refuses('in-the-way', id), /staged/);
  reverted.write('src/a.txt', CHANGE['src/a.txt']);
  await reverted.refuses('in-the-way', id);
  reverted.git('add', 'src/a.txt');
  await reverted.land(id);
});

test('uncommitted work in the way of a change that is set aside stops the landing', async () => {
  const desk = aside.copy();
  desk.write('src/new.txt', 'mine\n');
  assert.match(await desk.refuses('in-the-way', id), /src\/new\.txt/);
});

test("another item's change in the way of a landing is named", async () => {
  const desk = aside.copy();
  const other = await desk.reported({ 'src/new.txt': 'other\n' });
  assert.match(await desk.refuses('in-the-way', id), new RegExp(`change of ${other}`));
});

test('a conflict changes nothing, and a worker gets it back with markers', async () => {
  const desk = aside.copy();
  desk.edit('src/a.txt', 'a2\n', 'hotfix\n');
  desk.git('commit', '-qam', 'Hotfix');
  await desk.refuses('merge-conflict', id);
  assert.match((await desk.detail(id)).change!.trouble!.message, /conflicts .* src\/a\.txt/);
  await desk.sendBack(id);
  const agent = await new Agent(desk, id).claim();
  assert.match(desk.read('src/a.txt'), /<{7}.*\nhotfix\n={7}\nagent\n>{7}/);
  await assert.rejects(agent.report(), { code: 'merge-conflict' });
  await agent.write('src/a.txt', A.replace('a2\n', 'both\n'));
  await agent.report();
  await desk.land(id);
  assert.deepEqual([desk.show('HEAD:src/a.txt'), desk.status()], [A.replace('a2\n', 'both\n'), []]);
});

test('a change that fails on the branch as it is now does not land', async () => {
  const desk = Desk.usual();
  const tested = await desk.reported({ 'test/b.sh': 'grep -q b1 src/b.txt\n' }, { tdd: 'green' });
  desk.write('src/b.txt', 'rewritten\n');
  desk.git('commit', '-qm', 'Rewrite', 'src/b.txt');
  await desk.refuses('checks-failed', tested);
  assert.match((await desk.detail(tested)).review!.checkOutput!, /FAIL test\/b\.sh/);
});

test("a change that needs the person's uncommitted work lands once that is taken in", async () => {
  const desk = Desk.usual();
  desk.edit('src/a.txt', 'a2\n', 'begun\n');
  desk.write('src/helper.txt', 'helper\n');
  desk.write('NOTES.md', 'private\n');
  const files = { 'src/a.txt': A.replace('a2\n', 'begun and ended\n'), 'test/helper.sh': 'test -f src/helper.txt\n' };
  const needy = await desk.reported(files, { tdd: 'green' });
  assert.match(await desk.refuses('needs-uncommitted', needy), /src\/a\.txt/);
  await takeIn(desk.board, needy, ['src/a.txt']);
  assert.match(await desk.refuses('checks-failed', needy), /src\/helper\.txt/);
  await takeIn(desk.board, needy, ['src/helper.txt']);
  await desk.land(needy);
  assert.deepEqual(desk.committed(), ['src/a.txt', 'src/helper.txt', 'test/helper.sh']);
  assert.deepEqual(desk.status(), [' M NOTES.md']);
  execFileSync('sh', ['run.sh'], { cwd: desk.clone().root });
});

test('a change that rests on the lines of another lands after it', async () => {
  const desk = lying.copy();
  const second = await desk.reported({ 'src/new.txt': 'newer\n' });
  assert.match(await desk.refuses('entangled', second), new RegExp(id));
  await desk.land(id);
  assert.equal(desk.show('HEAD:src/new.txt'), 'new\n');
  await desk.land(second);
  assert.deepEqual([desk.show('HEAD:src/new.txt'), desk.status()], ['newer\n', []]);
});

test('a change whose tests need that of a dropped item does not land, and says why', async () => {
  const desk = lying.copy();
  const second = await desk.reported({ 'test/new.sh': 'test -f src/new.txt\n' }, { tdd: 'green' });
  await desk.drop(id);
  assert.match(await desk.refuses('checks-failed', second), new RegExp(id));
});

test("the commit is signed with the person's key, and a signing that fails changes nothing", async () => {
  const desk = lying.copy();
  const key = path.join(scratchFolder(), 'key');
  const settings = { 'gpg.format': 'ssh', 'user.signingKey': key, 'commit.gpgSign': 'true' };
  for (const [name, value] of Object.entries(settings)) desk.git('config', name, value);
  await desk.refuses('commit-failed', id);
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  fs.writeFileSync(`${key}.signers`, `owner@example.invalid ${fs.readFileSync(`${key}.pub`, 'utf8')}`);
  await desk.land(id);
  desk.git('-c', `gpg.ssh.allowedSignersFile=${key}.signers`, 'verify-commit', 'HEAD');
});

test("an edited message is kept, and ends in this item's trailer alone", async () => {
  const desk = lying.copy();
  await desk.land(id, {
    message: `Mine\n\n# Kept\nGateboard-Item: REQ-OTHER1\n\nReviewed-by: Ann\nGateboard-Item: ${id}\n`,
  });
  assert.match(desk.git('log', '-1', '--format=%B'), /^Mine\n\n# Kept\n/);
  assert.equal(desk.git('log', '-1', '--format=%(trailers)'), `Reviewed-by: Ann\nGateboard-Item: ${id}`);
});

test('Confirm done after a commit by hand leaves nothing half committed', async () => {
  const desk = lying.copy();
  desk.commit('By hand');
  await desk.land(id);
  assert.deepEqual([desk.committed(), desk.git('status', '--porcelain'), desk.card(id).status], [[], '', 'done']);
});

test('Put on a branch makes the commit there, and touches nothing else', async () => {
  const desk = lying.copy();
  const before = [desk.git('status', '--porcelain'), desk.git('rev-parse', 'HEAD')];
  const branch = await putOnBranch(desk.board, id);
  assert.deepEqual([desk.git('status', '--porcelain'), desk.git('rev-parse', 'HEAD')], before);
  assert.deepEqual([desk.git('rev-parse', `${branch}^`), desk.show(`${branch}:src/new.txt`)], [before[1], 'new\n']);
  assert.equal(desk.card(id).status, 'in-progress');
  desk.git('branch', '-f', branch, 'HEAD');
  await desk.refuses('exists', id, () => putOnBranch(desk.board, id));
});

test('a fix that is made in the tree of Try it joins the change', async () => {
  const desk = lying.copy();
  const tree = new Desk((await tryIt(desk.board, id)).folder);
  tree.edit('src/new.txt', 'new', 'fixed');
  assert.deepEqual(
    (await desk.detail(id)).review!.beside.map(({ why }) => why),
    ['tried'],
  );
  await takeIn(desk.board, id, ['src/new.txt']);
  await desk.land(id);
  assert.deepEqual([desk.committed(), desk.read('src/new.txt'), desk.status()], [Object.keys(CHANGE), 'fixed\n', []]);
});

test("another git's lock on the index refuses a landing, and stays", async () => {
  const desk = aside.copy();
  desk.write('.git/index.lock', '');
  await desk.refuses('git-busy', id);
  fs.rmSync(desk.path('.git/index.lock'));
  await desk.land(id);
  assert.equal(desk.git('status', '--porcelain'), '');
});

test('a landing on a detached HEAD moves no branch', async () => {
  const desk = aside.copy();
  desk.git('checkout', '-q', '--detach');
  await desk.land(id);
  assert.deepEqual([desk.git('rev-parse', 'HEAD^'), desk.status()], [desk.git('rev-parse', 'main'), []]);
});

test("a landing can be a repository's first commit", async () => {
  const desk = new Desk();
  desk.git('init', '-q', '-b', 'main');
  desk.identify();
  desk.ok('init', ...INIT);
  desk.write('mine.txt', 'mine\n');
  const first = await desk.reported({ 'src/new.txt': 'new\n' });
  await desk.land(first);
  assert.deepEqual([desk.committed(), desk.git('rev-list', '--count', 'main')], [['src/new.txt'], '1']);
  assert.ok(desk.status().includes('?? mine.txt'));
  assert.deepEqual(desk.clone().ok('check').problems, []);
});

test('a board in a subfolder lands its change, with one to a sibling package', async () => {
  const files = Object.entries(FILES).map(([file, text]) => [`app/${file}`, text]);
  const top = new Desk(Desk.create({ ...Object.fromEntries(files), 'lib/lib.txt': 'lib\n' }, { init: false }).root);
  const desk = new Desk(top.path('app'));
  desk.ok('init', ...INIT);
  top.commit();
  top.write('mine.txt', 'mine\n');
  const agent = await desk.begin('Work', { tdd: 'green' });
  await agent.write('src/new.txt', 'new\n');
  top.write('lib/lib.txt', 'newer\n');
  await agent.test();
  await agent.report();
  await takeIn(desk.board, agent.id, ['../lib/lib.txt']);
  await moveChange(desk.board, agent.id, 'set-aside');
  assert.deepEqual(
    top.status().filter((line) => !line.includes('.gateboard')),
    ['?? mine.txt'],
  );
  await desk.land(agent.id);
  assert.deepEqual(
    [desk.committed(), top.git('status', '--porcelain')],
    [['app/src/new.txt', 'lib/lib.txt'], '?? mine.txt'],
  );
  assert.deepEqual(new Desk(top.clone().path('app')).ok('check').problems, []);
});
