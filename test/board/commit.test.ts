import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { commitItem } from '../../src/operations/person/commit';
import { CART, Project } from '../support/project';

function work(project: Project, id: string, change: () => void, ...flags: string[]) {
  const { run } = project.ok('claim', id);
  change();
  project.ok('report', run, '--summary', 'Done.', ...flags);
}

test('two items that add to one file are kept apart, across runs and in either order', async () => {
  const project = Project.create();
  const [one, two] = [await project.planned('One', 'tdd: none'), await project.planned('Two', 'tdd: none')];
  work(project, one, () => project.append('README.md', 'one\n'));
  work(project, two, () => project.append('README.md', 'two\n'));
  await project.move(one, 'planned');
  work(project, one, () => project.edit('README.md', '# Cart', '# The cart'));
  assert.deepEqual((await project.detail(one)).review!.files[0]!.lines, { added: 2, removed: 1 });
  await commitItem(project.board, two);
  assert.equal(project.git('show', 'HEAD:README.md'), '# Cart\ntwo');
  await commitItem(project.board, one);
  assert.equal(project.git('show', 'HEAD:README.md'), '# The cart\none\ntwo');
  assert.equal(project.git('status', '--porcelain'), '');
  project.clone().ok('check');
});

test('an item that is reopened after its commit commits the rest', async () => {
  const project = Project.create();
  const id = await project.planned('One', 'tdd: none');
  work(project, id, () => ['README.md', 'draft.md'].forEach((file) => project.append(file, 'one\n')));
  await commitItem(project.board, id);
  await project.move(id, 'planned');
  work(project, id, () => {
    project.append('README.md', 'two\n');
    fs.rmSync(project.path('draft.md'));
  });
  await commitItem(project.board, id);
  assert.equal(project.git('show', 'HEAD:README.md'), '# Cart\none\ntwo');
  assert.equal(project.git('status', '--porcelain'), '');
});

test('a change that cannot be separated names the other item', async () => {
  const project = Project.create();
  const [one, two] = [await project.planned('One', 'tdd: none'), await project.planned('Two', 'tdd: none')];
  work(project, one, () => project.append('README.md', 'a line\n'));
  work(project, two, () => project.edit('README.md', 'a line', 'a better line'));
  await assert.rejects(commitItem(project.board, two), { code: 'entangled', message: new RegExp(`README.md.*${one}`) });
  await project.move(one, 'planned');
  work(project, one, () => project.append('README.md', 'more\n'));
  assert.match(JSON.stringify((await project.detail(one)).review!.callouts), /Holds other work too/);
  await assert.rejects(commitItem(project.board, one), { code: 'entangled', message: new RegExp(two) });
  assert.equal(project.git('show', 'HEAD:README.md'), CART['README.md'].trim());
});

test("a bug is linked to the item that found it, and its report names the origin that the lines' history suggests", async () => {
  const project = Project.create();
  const origin = await project.planned('Add a rate', 'tdd: none');
  const { run } = project.ok('claim', origin);
  project.append('src/cart.js', 'export const RATE = 91;\n');
  const { id: bug } = project.ok('submit', 'The rate is wrong', '--bug', '--run', run);
  project.ok('report', run, '--summary', 'Added it.');
  await commitItem(project.board, origin);

  await project.move(bug, 'accepted');
  project.write(project.itemFile(bug, 'plan.md'), '---\ntdd: none\n---\n');
  await project.approve(bug);
  const report = ['report', project.ok('claim', bug).run, '--summary', 'Fixed.'];
  project.edit('src/cart.js', '91', '19');
  assert.match(project.refused('no-origin', ...report).message, new RegExp(`come from ${origin}`));
  project.refused('no-origin', ...report, '--origin', 'unknown');
  project.refused('no-origin', ...report, '--origin', '--all');
  project.ok(...report, '--origin', origin.toLowerCase());
  const { causedBugs, foundBugs } = await project.detail(origin);
  assert.deepEqual(
    [causedBugs, foundBugs].map(([link]) => link!.id),
    [bug, bug],
  );
});
