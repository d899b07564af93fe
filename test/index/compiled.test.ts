import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { CART, copyPrograms, Project } from '../support/project';
import { filled } from './boards';

test('bytecode is kept once, replaced when it is damaged, and done without where it cannot be kept', async () => {
  const [{ project }, installed] = [await filled(2), new Project()];
  copyPrograms(installed.root);
  const kept = installed.path('dist/.compiled/list/cli-program.cjs');
  const list = () =>
    execFileSync(process.execPath, [installed.path('dist/cli.cjs'), 'list'], { cwd: project.root, encoding: 'utf8' });
  const expected = list();
  assert.match(expected, /^2 items\./);
  const { ctimeMs } = fs.statSync(kept);
  assert.equal(list(), expected);
  assert.equal(fs.statSync(kept).ctimeMs, ctimeMs);

  const damaged = fs.readFileSync(kept).fill(0xff, 1000, 2000);
  fs.writeFileSync(kept, damaged);
  assert.equal(list(), expected);
  assert.ok(!fs.readFileSync(kept).includes(damaged.subarray(1000, 2000)));

  fs.rmSync(installed.path('dist/.compiled'), { recursive: true });
  installed.write('dist/.compiled', 'not a folder');
  assert.equal(list(), expected);
});

test('a report in a process of its own loads the parser, to find an old test that it names', async () => {
  const project = Project.create(CART);
  const { run } = project.ok('claim', await project.planned('Name the sum', 'tdd: green\nscope: [src/**]'));
  project.edit('src/cart.js', /\bsum\b/g, 'soFar');
  project.ok('test', run);
  const { status, stdout, stderr } = project.run([
    'report',
    run,
    '--summary',
    'Renamed.',
    '--covers',
    '[["adds prices"]]',
  ]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /reported/);
});
