// The board's files, as people, scripts and hostile repositories leave them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { repairMirror, settleProposal } from '../../src/operations/person/proposals';
import { changeSetting } from '../../src/operations/setup';
import { writeWhole } from '../../src/store/files';
import { Project, scratchFolder } from '../support/project';

test('a hand-made folder is an item, and a broken one is one card that is never overwritten', async () => {
  const project = Project.create();
  const files = {
    'by-hand': '# By hand\n',
    broken: '---\ntitle: a: b\n---\n',
    utf16: Buffer.from('\uFEFF# Wide', 'utf16le'),
  };
  for (const [id, text] of Object.entries(files)) project.write(project.itemFile(id), text);
  project.write('.gateboard/items/loose.md', '# Loose');
  project.write('.gateboard/items/Thumbs.db', '');
  project.commit();
  const { total, problems } = project.ok('list');
  assert.deepEqual(
    [total, problems.map(({ id, code }) => `${id} ${code}`).sort()],
    [4, ['broken bad-yaml', 'loose.md not-plain', 'utf16 not-utf8']],
  );
  assert.equal(project.ok('show', 'BY-H').title, 'By hand');
  project.refused('ambiguous-id', 'show', 'b');
  project.refused('not-found', 'show', '../people');
  await assert.rejects(project.move('broken', 'accepted'), { code: 'bad-yaml' });
  assert.equal(project.git('status', '--porcelain'), '', 'looking writes nothing');

  await project.move('by-hand', 'accepted');
  assert.equal(project.read(project.itemFile('by-hand')), '---\nstatus: accepted\n---\n# By hand\n');
  fs.renameSync(project.path('.gateboard/items/by-hand'), project.path('.gateboard/items/renamed'));
  assert.deepEqual([project.card('renamed').status, project.card('renamed').problems], ['accepted', []]);
});

test('a status typed into item.md is a proposal, and one left by a crash is not', async () => {
  const project = Project.create();
  const id = await project.accepted('Count');
  const settle = (confirmed: boolean) => settleProposal(project.board, project.person, project.card(id), confirmed);
  const propose = (status: string) => project.edit(project.itemFile(id), /status: .*/, `status: ${status}`);
  for (const [status, code] of [
    ['in-progress', 'illegal-move'],
    ['planned', 'needs-approval'],
  ] as const) {
    propose(status);
    assert.deepEqual([project.card(id).status, project.card(id).proposal], ['accepted', status]);
    project.refused('wrong-status', 'claim', id);
    await assert.rejects(settle(true), { code });
    await settle(false);
  }
  propose('done');
  await settle(true);
  assert.deepEqual([project.card(id).status, project.needs(id)], ['done', []]);

  propose('accepted');
  fs.utimesSync(project.path(project.itemFile(id)), 1000, 1000);
  assert.deepEqual(project.needs(id), []);
  await repairMirror(project.board, id);
  assert.match(project.read(project.itemFile(id)), /status: done/);
});

test("an agent's claim and release leave a proposal for the person", async () => {
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  project.edit(project.itemFile(id), 'status: planned', 'status: dropped');
  const { run } = project.ok('claim', id);
  assert.deepEqual([project.card(id).status, project.card(id).proposal], ['in-progress', 'dropped']);
  project.ok('release', run, '--reason', 'No time.');
  assert.deepEqual([project.card(id).status, project.card(id).proposal], ['planned', 'dropped']);
  await settleProposal(project.board, project.person, project.card(id), false);
  project.ok('claim', id);
  assert.match(project.read(project.itemFile(id)), /status: in-progress/);
});

test('the host judges a drag again', async () => {
  const project = Project.create();
  const { id } = project.ok('submit', 'Count');
  for (const to of ['planned', 'in-progress', 'done', 'dropped']) {
    await assert.rejects(project.move(id, to, { gesture: 'drag', note: 'Because' }), { code: 'illegal-move' });
  }
  await assert.rejects(project.move(id, 'dropped'), { code: 'no-reason' });
  assert.ok(!project.exists('.gateboard/people'));
});

test('a newer event makes its item read-only, and a newer format the board', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  project.append(project.itemFile(id, 'log.jsonl'), '{"v":2,"type":"moved"}\n');
  project.refused('newer-format', 'claim', id);
  project.edit('.gateboard/config.yml', 'format: 2', 'format: 3');
  project.refused('newer-format', 'submit', 'Another');
  assert.equal(project.ok('list').total, 1);
});

test('no link leads a read or a write out of the board', async () => {
  const outside = new Project(scratchFolder());
  outside.write('item.md', '# Secret\n');
  const project = Project.create();
  const id = await project.planned('Count', 'tdd: none');
  fs.symlinkSync(outside.root, project.path('.gateboard/items/linked'));
  for (const name of ['item.md', 'log.jsonl', 'plan.md']) {
    project.write(project.itemFile(`x-${name}`, name === 'item.md' ? 'other' : 'item.md'), '# T');
    fs.symlinkSync(outside.path('item.md'), project.path(project.itemFile(`x-${name}`, name)));
  }
  for (const name of ['decisions.md', 'progress.md'])
    fs.symlinkSync(outside.path('item.md'), project.path(project.itemFile(id, name)));
  const { items, problems } = project.ok('list');
  assert.equal(problems.filter(({ code }) => code === 'not-plain').length, 4);
  for (const item of items) assert.doesNotMatch(JSON.stringify(project.ok('show', item.id)), /Secret/);
  await project.move(id, 'done', { note: 'Fine' });
  await project.move(id, 'planned', { note: 'Not yet' });

  fs.rmSync(project.path('.gateboard/items'), { recursive: true });
  fs.symlinkSync(outside.root, project.path('.gateboard/items'));
  project.refused('not-plain', 'submit', 'Out');
  assert.deepEqual([fs.readdirSync(outside.root), outside.read('item.md')], [['item.md'], '# Secret\n']);
});

test("an item's text cannot steer a terminal", () => {
  const project = Project.create();
  const text = 'Red \u001b[31m \u009b2J \u001b]0;title\u0007 \u202e';
  const { id } = project.ok('submit', text, '--body', text);
  for (const args of [['list'], ['show', id], ['show', id, '--json']])
    assert.doesNotMatch(project.run(args).stdout, /[^\P{Cc}\n]|\u202e/u);
  assert.equal(project.ok('show', id).title, text);
});

test('the CLI has no verb for a decision, and says what to do without a board', () => {
  const project = Project.create({ 'README.md': '' }, { init: false });
  project.refused('no-board', 'list');
  assert.match(project.refused('usage', 'init', '--test', 'make', 'check').message, /"check" is one argument too many/);
  project.ok('init', '--test', 'make check');
  project.refused('exists', 'init');
  const { id } = project.ok('submit', 'Count', '--body', '--- a list\n- one');
  for (const args of [
    ['accept', id],
    ['submit', 'T', '--status', 'done'],
    ['submit', 'two', 'words'],
    ['claim', '--for', 'fun'],
  ])
    project.refused('usage', ...args);
  assert.equal(
    new Project(project.path('.gateboard/items')).ok('show', id.slice(4).toLowerCase()).body,
    '--- a list\n- one\n',
  );
  new Project().refused('no-git', 'init');
});

test('the mirror of a claim that lost in a merge is no proposal', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  project.commit();
  const clone = project.clone();
  clone.ok('claim', id);
  clone.commit();
  await project.approve(id);
  project.commit();
  project.git('pull', '-q', '--no-rebase', '--no-edit', clone.root);
  assert.deepEqual([project.item(id).file.status, project.needs(id)], ['in-progress', []]);
  await repairMirror(project.board, id);
  assert.equal(project.item(id).file.status, 'planned');
});

test('a proposal does not finish work in progress without its review', async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  project.ok('hold', project.ok('claim', id).run, '--question', 'Which?', '--reason', 'Unclear.');
  project.edit(project.itemFile(id), 'in-progress', 'done');
  await assert.rejects(settleProposal(project.board, project.person, project.card(id), true), { code: 'unreported' });
  assert.equal(project.card(id).status, 'in-progress');
});

test('a write waits for a file that another program has open, as Windows asks', (t) => {
  const file = `${scratchFolder()}/record`;
  t.mock.method(fs, 'renameSync', () => assert.fail(Object.assign(new Error('open'), { code: 'EPERM' })), { times: 3 });
  writeWhole(file, 'new');
  assert.equal(fs.readFileSync(file, 'utf8'), 'new');
});

test('listing known failures keeps what the person has typed in config.yml', async () => {
  const project = Project.create();
  project.write('.gateboard/config.yml', '# Mine\r\ntimeLimit: 5');
  await changeSetting(project.board, 'knownFailures', ['a, b']);
  assert.equal(project.read('.gateboard/config.yml'), '# Mine\r\ntimeLimit: 5\r\nknownFailures: ["a, b"]\r\n');
});

test('a document that cannot be read is named, and a plan never loses its scope', async () => {
  const project = Project.create();
  const id = await project.accepted('Count');
  project.write(project.itemFile(id, 'progress.md'), Buffer.from('caf\xe9', 'latin1'));
  assert.match(project.refused('not-utf8', 'claim', id, '--for', 'plan').message, /progress\.md/);
  project.write(project.itemFile(id, 'plan.md'), '---\rscope: src\r---\r');
  await assert.rejects(project.approve(id), { code: 'line-ends' });
});
