import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathWith } from '../rig/cache';
import { oldGit } from '../rig/provision';
import { COUNT_CODE, COUNT_TEST, Project } from '../support/project';

function withGit(t, folder: string) {
  const { PATH } = process.env;
  process.env.PATH = pathWith(folder);
  t.after(() => (process.env.PATH = PATH));
}

test('with the oldest git that Gateboard accepts, the review has every changed file', async (t) => {
  withGit(t, oldGit('oldest'));
  const project = Project.create();
  assert.match(project.git('version'), /2\.38\./);
  const id = await project.planned('Count');
  const { run } = project.ok('claim', id);
  project.write('test/count.test.js', COUNT_TEST);
  assert.equal(project.ok('test', run).outcome, 'red');
  project.append('src/cart.js', COUNT_CODE);
  assert.equal(project.ok('test', run).outcome, 'green');
  project.ok('report', run, '--summary', 'Added count.');
  const { review } = await project.detail(id);
  assert.deepEqual(review.files.map(({ path }) => path).sort(), ['src/cart.js', 'test/count.test.js']);
});

test('an older git is refused, with the version that is needed', async (t) => {
  const project = Project.create();
  const id = await project.planned('Count');
  withGit(t, oldGit('refused'));
  assert.match(project.refused('old-git', 'claim', id).message, /git 2\.30.*needs git 2\.38 or later/);
  assert.equal(project.card(id).status, 'planned');
});
