// What the person does between a report and its landing: stashes, fixes, retries, and doubts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '../../src/core/limits';
import { advanceBranch } from '../../src/git/advance';
import { moveChange } from '../../src/operations/person/change';
import { takeIn } from '../../src/operations/person/take-in';
import { tryIt } from '../../src/operations/person/try-it';
import { commitItem, confirmWithoutCommit } from '../../src/operations/person/done';
import { putOnBranch } from '../../src/operations/person/put-on-branch';
import { landings } from '../../src/runs/landing/finishing';
import { changeWork } from '../../src/runs/transaction';
import { journal, keepCopy } from '../../src/store/journal';
import { withChangesLock } from '../../src/store/lock';
import { Agent, Desk, FILES } from './desk';

const A = FILES['src/a.txt'];
const AGENTS = A.replace('a2\n', 'agent\n');
const lying = Desk.usual();
const id = await lying.reported({ 'src/a.txt': AGENTS });

test("taking in a file of a change that is set aside keeps the item's own lines", async () => {
  const desk = lying.copy();
  await moveChange(desk.board, id, 'set-aside');
  await desk.refuses('no-change', id, () => takeIn(desk.board, id, ['src/a.txt']));
  desk.edit('src/a.txt', 'a2\n', 'clash\n');
  await desk.refuses('merge-conflict', id, () => takeIn(desk.board, id, ['src/a.txt']));
  desk.write('src/a.txt', A.replace('a9\n', 'mine\n'));
  await takeIn(desk.board, id, ['src/a.txt']);
  await desk.land(id);
  assert.deepEqual([desk.show('HEAD:src/a.txt'), desk.status()], [AGENTS.replace('a9\n', 'mine\n'), []]);
});

test("what the person writes after declining an edit is not the run's", async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  await agent.write('src/new.txt', 'new\n');
  await agent.declined('src/b.txt');
  desk.edit('src/b.txt', 'b2\n', 'mine\n');
  await agent.report();
  await desk.land(agent.id);
  assert.deepEqual([desk.committed(), desk.status()], [['src/new.txt'], [' M src/b.txt']]);
});

test("an edit that the editor saves after its tool has answered is the run's", async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  const save = (path: string, text: string) => {
    desk.write(path, text);
    journal(desk.board, {
      kind: 'save',
      worktree: desk.board.worktree,
      path,
      copy: keepCopy(desk.board, desk.path(path)),
    });
  };
  // The editor makes a new file empty at first.
  await agent.write('src/new.txt', '');
  save('src/new.txt', 'new\n');
  // The first of two edits reaches the disk during the second.
  await agent.write('src/a.txt', A);
  await agent.write('src/a.txt', AGENTS);
  const both = AGENTS.replace('a9\n', 'again\n');
  save('src/a.txt', both);
  await agent.report();
  await desk.land(agent.id);
  assert.deepEqual([desk.show('HEAD:src/new.txt'), desk.show('HEAD:src/a.txt'), desk.status()], ['new\n', both, []]);
});

test('a file that was stashed and then edited follows the landing, and keeps the edit', async () => {
  const desk = lying.copy();
  desk.git('stash', 'push', '-q', '--', 'src');
  desk.edit('src/a.txt', 'a9\n', 'mine\n');
  await desk.land(id);
  assert.deepEqual([desk.show('HEAD:src/a.txt'), desk.read('src/a.txt')], [AGENTS, AGENTS.replace('a9\n', 'mine\n')]);
});

test("a formatting hook reaches the checkout's copy, and none of the board's files", async () => {
  for (const mine of ['a9\n', 'mine\n']) {
    const desk = lying.copy();
    desk.write('src/a.txt', AGENTS.replace('a9\n', mine));
    desk.hook('pre-commit', 'for f in $(git diff --cached --name-only); do echo formatted >> $f; git add $f; done');
    const plan = desk.read(desk.itemFile(id, 'plan.md'));
    await desk.land(id);
    assert.equal(desk.show('HEAD:src/a.txt'), `${AGENTS}formatted\n`);
    assert.equal(desk.read('src/a.txt'), `${AGENTS.replace('a9\n', mine)}formatted\n`);
    assert.equal(desk.read(desk.itemFile(id, 'plan.md')), plan);
    assert.equal(desk.git('status', '--porcelain', '--', `.gateboard/items/${id}`), '');
  }
});

test('a done change that was stashed is still to be committed, and one committed by hand is not', async () => {
  const desk = lying.copy();
  await confirmWithoutCommit(desk.board, desk.person, desk.card(id));
  const byHand = desk.copy();
  byHand.git('commit', '-qm', 'By hand', '--', 'src');
  assert.equal((await byHand.detail(id)).change, undefined);
  desk.git('stash', 'push', '-q', '--', 'src');
  assert.ok((await desk.detail(id)).change);
  desk.edit('src/a.txt', 'a9\n', 'mine\n');
  desk.git('commit', '-qm', 'Other work', '--', 'src');
  assert.ok((await desk.detail(id)).change);
  await commitItem(desk.board, desk.person, id);
  assert.equal(desk.show('HEAD:src/a.txt'), AGENTS.replace('a9\n', 'mine\n'));
});

test('Try it shows the change as it is now, and its fixes come on top of later ones', async () => {
  const desk = lying.copy();
  const tree = new Desk((await tryIt(desk.board, id)).folder);
  desk.edit('src/a.txt', 'a5\n', 'first\n');
  await takeIn(desk.board, id, ['src/a.txt']);
  assert.equal((await tryIt(desk.board, id)).folder, tree.root);
  assert.match(tree.read('src/a.txt'), /first/);
  tree.edit('src/a.txt', 'a11\n', 'tried\n');
  desk.edit('src/a.txt', 'a8\n', 'second\n');
  await tryIt(desk.board, id);
  const fixed = tree.read('src/a.txt');
  tree.edit('src/a.txt', 'tried\n', 'a11\n');
  await takeIn(desk.board, id, ['src/a.txt']);
  tree.write('src/a.txt', fixed);
  await takeIn(desk.board, id, ['src/a.txt']);
  assert.deepEqual((await desk.detail(id)).review!.beside, []);
  await desk.land(id);
  const all = AGENTS.replace('a5\n', 'first\n').replace('a8\n', 'second\n').replace('a11\n', 'tried\n');
  assert.deepEqual([desk.show('HEAD:src/a.txt'), desk.status()], [all, []]);
});

test('the edits of every try stay on the ref', async () => {
  const desk = lying.copy();
  await moveChange(desk.board, id, 'set-aside');
  const other = await desk.reported({ 'src/new.txt': 'new\n' });
  for (const text of ['one\n', 'two\n']) {
    new Desk((await tryIt(desk.board, id)).folder).write('src/idea.txt', text);
    await tryIt(desk.board, other);
  }
  assert.match(desk.git('log', '-p', `refs/gateboard/${id}/tried`, '--', 'src/idea.txt'), /\+two[^]*\+one/);
});

test('a landing that was killed after the branch moved finishes on a new branch made from it', async () => {
  const desk = lying.copy();
  const [ref, tip] = [desk.git('symbolic-ref', 'HEAD'), desk.git('rev-parse', 'HEAD')];
  desk.git('commit', '-qm', 'Landed', '--', 'src');
  const advance = { ref, tip, commit: desk.git('rev-parse', 'HEAD'), subject: 'Landed' };
  desk.git('switch', '-qc', 'next');
  assert.equal(await advanceBranch(desk.board, advance), true);
  desk.git('switch', '-qc', 'earlier', tip);
  assert.equal(await advanceBranch(desk.board, advance), false);
});

test('a landing that was killed while another process waited for the lock is finished before that one goes on', async () => {
  const desk = lying.copy();
  const { board } = desk;
  const tip = desk.git('rev-parse', 'HEAD');
  const commit = desk.git('commit-tree', '-p', tip, '-m', 'Killed', desk.work(id).change!.head);
  const landing = {
    ref: desk.git('symbolic-ref', 'HEAD'),
    tip,
    commit,
    subject: 'Killed',
    item: id,
    worktree: '',
    files: [],
  };
  const killed = withChangesLock(board, () => sleep(500).then(() => landings.write(board, landing)));
  const seen = await changeWork(board, async () => [desk.git('rev-parse', 'HEAD'), landings.read(board)]);
  await killed;
  assert.deepEqual([...seen, desk.work(id).landed?.commit], [commit, undefined, commit]);
});

test('a doubt that the person was not shown still stops the landing', async () => {
  const desk = Desk.usual();
  const agent = await desk.begin();
  await agent.edit('src/a.txt', 'a2\n', 'agent\n');
  desk.edit('src/a.txt', 'agent\n', 'agent and me\n');
  await agent.edit('src/a.txt', 'agent and me\n', 'agent and me, again\n');
  await agent.release();
  await new Agent(desk, agent.id).claim();
  await desk.refuses('mixed', agent.id, () => desk.move(agent.id, 'done', { anyway: true }));
  await desk.land(agent.id, { anyway: ['unreported', 'mixed'] });
  assert.deepEqual(desk.committed(), ['src/a.txt']);
});

test('a pass that may have needed a file too large to save is checked again in a clean tree', async () => {
  const desk = Desk.usual();
  fs.writeFileSync(desk.path('data.bin'), Buffer.alloc(LIMITS.untouchedFileBytes + 1));
  await assert.rejects(desk.reported({ 'test/data.sh': 'test -e data.bin\n' }, { tdd: 'green' }), {
    code: 'checks-failed',
  });
});

test('a check that a later approval adds is run, although the same code has passed the others', async () => {
  const desk = Desk.usual();
  const config = desk.read('.gateboard/config.yml');
  const check = (command: string) =>
    desk.write('.gateboard/config.yml', config.replace(/^checks:.*/m, `checks: ['${command}']`));
  check('true');
  const item = await desk.reported({ 'src/a.txt': AGENTS });
  await putOnBranch(desk.board, item);
  await desk.sendBack(item);
  check('grep -q a2 src/a.txt');
  await desk.approve(item);
  await assert.rejects((await new Agent(desk, item).claim()).report(), { code: 'checks-failed' });
});
