import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { backlog } from '../../src/import/formats/backlog';
import { importItems } from '../../src/import/import';
import { settleProposal } from '../../src/operations/person/proposals';
import { counts, itemsOf, moveFile, proposals, task, titled, withSource } from './sources';

const again = (project, path = '.') => counts(project.ok('import', 'backlog', path));
const fileOf = (name) => `backlog/tasks/${name}.md`;
const tasks = (...names) => Object.fromEntries(names.map((name, at) => [fileOf(name), task(`T-${at + 1}`, name)]));

test('a change in the source is taken over, and an edit on the board is never overwritten', () => {
  const project = withSource(tasks('Source', 'Board', 'Both', 'Unknown'));
  assert.deepEqual(again(project), [4, 0, 0, 0]);
  const itemFile = (title, name?) => project.itemFile(titled(project, title).id, name);
  project.edit(itemFile('Source'), 'title:', 'rank: a1 # mine\ntitle:');
  fs.rmSync(project.path(itemFile('Unknown', 'import.json')));
  for (const name of ['Source', 'Both', 'Unknown']) project.append(fileOf(name), 'Theirs.\n');
  for (const name of ['Board', 'Both']) project.append(itemFile(name), 'Ours.\n');
  assert.deepEqual(again(project), [0, 1, 1, 2]);
  assert.match(project.read(itemFile('Source')), /rank: a1 # mine[^]*Theirs/);
  for (const name of ['Board', 'Both']) assert.match(project.read(itemFile(name)), /Ours/);
  for (const name of ['Both', 'Unknown']) assert.doesNotMatch(project.read(itemFile(name)), /Theirs/);
  assert.deepEqual(again(project), [0, 0, 2, 2]);
});

test("a new status is proposed, and the person's own decisions stand", async () => {
  const project = withSource(tasks('Confirmed', 'Reverted', 'Approved', 'Dropped'));
  again(project);
  for (const { id, file } of itemsOf(project)) {
    await settleProposal(project.board, project.person, project.card(id), file.title !== 'Reverted');
  }
  await project.approve(titled(project, 'Approved').id);
  await project.move(titled(project, 'Dropped').id, 'dropped', { note: 'Not needed.' });
  for (const name of ['Confirmed', 'Dropped']) project.edit(fileOf(name), 'To Do', 'Done');
  for (const name of ['Reverted', 'Approved']) project.append(fileOf(name), 'More.\n');
  assert.deepEqual(again(project), [0, 2, 0, 2]);
  const none = { Reverted: undefined, Approved: undefined, Dropped: undefined };
  assert.deepEqual(proposals(project), { Confirmed: 'done', ...none });
  assert.equal(titled(project, 'Confirmed').history.state.status, 'accepted');
});

test('tasks that share an id, move, are retitled or are promoted keep their items', () => {
  const project = withSource({
    [fileOf('a')]: task('T-1', 'First'),
    [fileOf('b')]: task('T-1', 'Second'),
    'backlog/drafts/c.md': task('DRAFT-1', 'Idea'),
  });
  again(project);
  const before = ['First', 'Second', 'Idea'].map((title) => titled(project, title).id);
  project.edit(fileOf('b'), 'title: Second', 'title: Renamed');
  moveFile(project, fileOf('b'), 'backlog/archive/tasks/z.md');
  project.edit(fileOf('a'), 'T-1', 'SHOP-001');
  project.edit('backlog/drafts/c.md', 'DRAFT-1', 'T-2');
  moveFile(project, 'backlog/drafts/c.md', fileOf('c'));
  assert.deepEqual(again(project), [0, 3, 0, 0]);
  assert.deepEqual(
    ['First', 'Renamed', 'Idea'].map((title) => titled(project, title).id),
    before,
  );
  project.write('other/backlog/tasks/a.md', task('T-1', 'Another project', { created_date: '2024-01-01' }));
  assert.deepEqual(again(project, 'other'), [1, 0, 0, 0]);
});

test('an interrupted import goes on where it stopped, and its forward references hold', async () => {
  const project = withSource({ ...tasks('A', 'B'), [fileOf('A')]: task('T-1', 'A', { dependencies: '[T-2]' }) });
  const stop = new AbortController();
  const request = { format: backlog, path: project.root, signal: stop.signal, onProgress: () => stop.abort() };
  const { created, cancelled } = await importItems(project.board, [], request);
  assert.deepEqual([created, cancelled], [1, true]);
  assert.deepEqual(again(project), [1, 0, 1, 0]);
  assert.deepEqual(titled(project, 'A').file.dependsOn, [titled(project, 'B').id]);
});

test('two imports at once, or in two clones that then merge, make each item once', async () => {
  const project = withSource(tasks('A', 'B', 'C'));
  const clone = project.clone();
  await Promise.all([1, 2].map(() => project.start('import', 'backlog', '.')));
  again(clone);
  project.commit('Import here');
  clone.commit('Import there');
  clone.git('pull', '-q', '--no-rebase', '--no-edit');
  assert.deepEqual(
    itemsOf(clone).map(({ id }) => clone.card(id).problems),
    [[], [], []],
  );
  assert.deepEqual(again(clone), [0, 0, 3, 0]);
});

test('imported folders that were deleted come back as plain proposals', async () => {
  const project = withSource(tasks('A', 'B'));
  for (let round = 0; round < 2; round++) {
    fs.rmSync(project.path('.gateboard/items'), { recursive: true, force: true });
    assert.equal((await importItems(project.board, [], { format: backlog, path: project.root })).created, 2);
    for (const { id } of itemsOf(project)) {
      assert.deepEqual(
        project.card(id).needs.map(({ kind }) => kind),
        ['proposal'],
      );
      await settleProposal(project.board, project.person, project.card(id), true);
      assert.deepEqual([project.card(id).status, project.card(id).needs], ['accepted', []]);
    }
  }
});
