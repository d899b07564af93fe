import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { editItem, rankItem } from '../../src/operations/person/edit';
import { cancelHold } from '../../src/operations/person/holds';
import { moveChange } from '../../src/operations/person/change';
import { pauseQueue, stopRun } from '../../src/operations/person/runs';
import { currentQueue } from '../../src/runs/queue';
import { Chat } from '../hook/chat';
import { CART, COUNT_CODE, COUNT_TEST, Project, scratchFolder } from '../support/project';

const PROSE = 'tdd: none';
const ask = ['--question', 'Which?', '--reason', 'Unclear.'];
const giveUp = ['--reason', 'Stuck.'];

/** `claim` and `batch` must agree. */
function stopsWith(project: Project, state: string) {
  project.refused(state, 'claim');
  const batch = project.ok('batch');
  assert.equal(batch.state, state);
  return batch;
}

test('the queue tells empty, waiting on dependencies, waiting on you, busy and paused apart', async () => {
  const project = Project.create();
  stopsWith(project, 'empty');
  const base = await project.accepted('Base');
  const top = await project.planned('Top', PROSE, '--depends-on', base);
  stopsWith(project, 'waiting-on-dependencies');
  project.refused('waiting-on-dependencies', 'claim', top);
  await project.move(base, 'done', { note: 'By hand.' });
  await pauseQueue(project.board, true);
  stopsWith(project, 'paused');
  await pauseQueue(project.board, false);
  const { run, id } = project.ok('claim');
  assert.equal(id, top);
  stopsWith(project, 'busy');
  project.ok('hold', run, ...ask);
  stopsWith(project, 'waiting-on-you');
});

test('cycles and missing dependencies are reported', async () => {
  const project = Project.create();
  const one = await project.accepted('One');
  const two = await project.planned('Two', PROSE, '--depends-on', one);
  project.edit(project.itemFile(one), 'status:', `depends_on: [${two.toLowerCase()}, REQ-GONE0]\nstatus:`);
  await project.approve(one);
  const { problems } = stopsWith(project, 'waiting-on-dependencies');
  assert.deepEqual(problems, [
    `These depend on each other in a cycle: ${one}, ${two}.`,
    `${one} depends on REQ-GONE0, which does not exist.`,
  ]);
});

test("the order is the person's, and ranking voids no approval", async () => {
  const project = Project.create();
  const [a, b, c] = [await project.planned('A'), await project.planned('B'), await project.planned('C')];
  const ready = async () => currentQueue(project.board, await project.catalog(), 'implement').ready;
  const order = async () => (await ready()).map((card) => card.id);
  await editItem(project.board, { id: c, priority: 'high' });
  assert.deepEqual(await order(), [c, a, b]);
  await rankItem(project.board, await ready(), c, b);
  assert.deepEqual(await order(), [a, c, b]);
  assert.doesNotMatch(project.read(project.itemFile(a)), /rank/, 'only the moved card is written');
  await rankItem(project.board, await ready(), a, undefined);
  assert.deepEqual(await order(), [c, b, a]);
  await rankItem(project.board, await ready(), a, c);
  assert.deepEqual(
    project.ok('list', '--ready').items.map((item) => item.id),
    [a, c, b],
  );
});

test('claim --wait gets the lock when it is free', async () => {
  const project = Project.create();
  const [first, second] = [await project.planned('First', PROSE), await project.planned('Second', PROSE)];
  const { run } = project.ok('claim', first);
  const waiting = project.start('claim', '--wait');
  project.refused('busy', 'claim');
  project.ok('report', run, '--summary', 'Done.');
  assert.equal((await waiting).id, second);
});

test('a worker that ends without a receipt gets a failed one, and two failures make the item wait', async () => {
  const project = Project.create();
  const id = await project.planned('Hard');
  assert.equal(project.ok('batch').id, id);
  project.ok('claim', id);
  assert.equal(project.ok('batch', '--finished', id).receipts[0].outcome, 'failed');
  project.ok('claim', id);
  const { state, receipts } = project.ok('batch', '--finished', id);
  assert.deepEqual([state, receipts.length, project.needs(id)], ['waiting-on-you', 1, ['failed']]);

  await project.approve(id);
  let calls = 0;
  while (project.ok('batch').id) assert.ok(++calls < 10, 'a dispatcher that never says "finished" still stops');
});

test('a dispatcher whose workers never claim is given other items, then stopped, and fails none', async () => {
  const project = Project.create();
  const [one, two] = [await project.planned('One'), await project.planned('Two')];
  const given: string[] = [];
  let reply = project.ok('batch');
  for (; reply.id && given.length < 10; reply = project.ok('batch', '--finished', reply.id)) given.push(reply.id);
  assert.deepEqual([given, reply.state, reply.receipts], [[one, two, one, two], 'outage', []]);
  assert.deepEqual([project.needs(one), project.needs(two), project.ok('batch').id], [[], [], one]);
});

test('a receipt fits in 2 KiB, and the log keeps the whole summary', async () => {
  const project = Project.create();
  const id = await project.planned('題'.repeat(500), PROSE);
  const summary = '完了'.repeat(5000);
  const { next: _next, ...receipt } = project.ok('report', project.ok('claim', id).run, '--summary', summary);
  assert.ok(Buffer.byteLength(JSON.stringify(receipt)) <= 2048);
  assert.equal(project.ok('show', id).report.summary, summary);
});

test("an unfinished change is set aside and comes back, around the person's own edit of its file", async () => {
  const project = Project.create({ ...CART, 'README.md': '# Cart\n\nText.\n' });
  const [held, next] = [await project.planned('Held', PROSE), await project.planned('Next', PROSE)];
  const chat = new Chat(project);
  const run = await chat.claim(held);
  await chat.run("mkdir new; printf '\\0\\377\\r\\n' > new/file.bin; echo Half. >> README.md");
  project.ok('hold', run, ...ask);
  project.edit('README.md', '# Cart', '# Mine');

  const other = await chat.claim(next);
  assert.deepEqual([project.read('README.md'), project.exists('new')], ['# Mine\n\nText.\n', false]);
  assert.deepEqual((await project.detail(held)).change.inCheckout, []);
  await chat.edit('other.txt', 'Half too.\n');
  project.ok('release', other, ...giveUp);
  await project.answer(held, 'That one');
  project.ok('report', project.ok('claim', held).run, '--summary', 'Done.');
  assert.deepEqual([project.read('README.md'), project.exists('other.txt')], ['# Mine\n\nText.\nHalf.\n', false]);
  const { files } = (await project.detail(held)).review!;
  assert.deepEqual(
    files.map(({ path, lines }) => [path, lines]),
    [
      ['README.md', { added: 1, removed: 0 }],
      ['new/file.bin', undefined],
    ],
  );
  project.ok('claim', next);
  assert.equal(project.read('other.txt'), 'Half too.\n');
});

test('a hold can be granted more paths, cancelled, or passed', async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'scope: [src/**]\ntdd: none');
  const hold = () => project.ok('hold', project.ok('claim', id).run, ...ask, '--paths', 'docs/**');
  hold();
  await assert.rejects(project.move(id, 'planned'), { code: 'held' });
  await project.answer(id, 'Yes', { allowPaths: true });
  const { run, contract } = project.ok('claim', id);
  assert.deepEqual(contract.scope, ['src/**', 'docs/**']);
  project.refused('bad-paths', 'hold', run, ...ask, '--paths', '../other');
  project.ok('hold', run, ...ask);

  await cancelHold(project.board, project.person, {
    ...project.card(id),
    hold: project.ok('holds').holds[0].hold,
    reason: 'Moot',
  });
  assert.deepEqual(project.needs(id), ['cancelled']);
  project.refused('waiting-on-you', 'claim', id);
  await project.move(id, 'planned');
  project.write('src/kept.js', '');
  hold();
  await assert.rejects(project.move(id, 'done'), { code: 'unreported' });
  await project.move(id, 'done', { anyway: true });
  assert.deepEqual([project.needs(id), project.ok('holds').holds], [[], []]);
});

test('Stop ends a run at once, and pauses a dispatcher', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  project.ok('batch');
  const { run } = project.ok('claim', id);
  await stopRun(project.board, project.person, id, run);
  project.refused('run-ended', 'test', run);
  assert.deepEqual([project.card(id).status, project.ok('batch').state], ['planned', 'paused']);
});

test('a linked worktree shares the board and the lock, and keeps its own edits and tests', async () => {
  const project = Project.create();
  const linked = new Project(scratchFolder());
  project.git('worktree', 'add', '-q', '-b', 'side', linked.root);
  const [id, other] = [await project.planned('Count'), await project.planned('Other')];
  const { run } = linked.ok('claim', id);
  project.refused('busy', 'claim', other);
  linked.write('test/count.test.js', COUNT_TEST);
  assert.equal(linked.ok('test', run).outcome, 'red');
  linked.append('src/cart.js', COUNT_CODE);
  assert.equal(project.ok('test', run).outcome, 'green');
  linked.ok('report', run, '--summary', 'Done.');
  assert.deepEqual(project.needs(id), ['review']);
  assert.ok(!linked.exists(project.itemFile(id)) && !project.exists('test/count.test.js'));
});

test('the half-made change of a deleted item stays, and pauses nothing', async () => {
  const project = Project.create();
  const [gone, next] = [await project.planned('Gone', PROSE), await project.planned('Next', PROSE)];
  const { run } = project.ok('claim', gone);
  project.write('half.md', 'half');
  project.ok('release', run, ...giveUp);
  fs.rmSync(project.path(`.gateboard/items/${gone}`), { recursive: true });
  project.append('half.md', ' and mine');
  assert.deepEqual([project.ok('claim').id, project.read('half.md')], [next, 'half and mine']);
});

test('a set-aside change follows its item to a renamed folder', async () => {
  const project = Project.create();
  const [old, next] = [await project.planned('Renamed', PROSE), await project.planned('Next', PROSE)];
  const { run } = project.ok('claim', old);
  project.write('half.txt', 'Half.\n');
  project.ok('release', run, ...giveUp);
  const { run: second, brief } = project.ok('claim', next);
  assert.match(brief, /half.txt may hold unfinished work/, 'what no hook saw is moved only when the person asks');
  project.ok('release', second, ...giveUp);
  await moveChange(project.board, old, 'set-aside');
  assert.ok(!project.exists('half.txt'));

  fs.renameSync(project.path(project.itemFile(old, '')), project.path(project.itemFile('better-name', '')));
  project.ok('report', project.ok('claim', 'better-name').run, '--summary', 'Done.');
  assert.equal(project.read('half.txt'), 'Half.\n');
  const { files } = (await project.detail('better-name')).review!;
  assert.deepEqual(
    files.map(({ path }) => path),
    ['half.txt'],
  );
});
