import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { allSlots, withTree } from '../../src/runs/pool/pool';
import { CART, COUNT_CODE, COUNT_TEST, Project, scratchFolder } from '../support/project';
import {
  claimApart,
  configure,
  expectTests,
  filesUnder,
  implementCount,
  landedFiles,
  release,
  SCOPED,
  uncommittedCode,
  UNTESTED,
} from './trees';

const ASK = ['--reason', 'Unclear', '--questions', '[{"prompt":"Which?"}]'];

test('a tree is used again with its dependencies and nothing else, and setup runs again for a new lock file', async () => {
  const project = Project.create({
    ...CART,
    '.gitignore': 'node_modules/\ndist/\n.env\n*.key\n',
    '.worktreeinclude': '.env\ndraft.txt\n',
    'deps.lock': '1\n',
  });
  const setups = path.join(scratchFolder(), 'setups');
  configure(
    project,
    'setup',
    `mkdir -p node_modules && cp deps.lock node_modules/ && echo $GATEBOARD_SLOT >> ${setups}`,
  );
  for (const file of ['.env', 'private.key', 'draft.txt']) project.write(file, 'one');
  const first = claimApart(project, await project.planned('First'));
  const { tree } = first;
  assert.ok(path.relative(project.root, tree.root).startsWith('..'));
  assert.equal(project.ok('show', '--run', first.run).tree, tree.root);
  assert.deepEqual(
    ['.env', 'private.key', 'draft.txt'].map((file) => tree.exists(file)),
    [true, false, false],
  );

  for (const file of ['.env', 'dist/built.js', 'src/new.js', 'src/cart.js']) tree.write(file, 'stale');
  fs.rmSync(tree.path('README.md'));
  tree.git('add', 'src');
  release(project, first.run);
  assert.equal(project.read('.env'), 'one');
  project.write('.env', 'two');
  const second = claimApart(project, await project.planned('Second'));
  assert.equal(second.tree.root, tree.root);
  assert.equal(tree.git('status', '--porcelain', '--ignored'), '!! .env\n!! node_modules/');
  assert.equal(tree.read('.env'), 'two');
  assert.equal(fs.readFileSync(setups, 'utf8'), '1\n');
  release(project, second.run);

  project.write('deps.lock', '2\n');
  project.commit();
  claimApart(project, await project.planned('Third'));
  assert.equal(tree.read('node_modules/deps.lock'), '2\n');
  assert.equal(fs.readFileSync(setups, 'utf8'), '1\n1\n');
  assert.equal(allSlots(project.board).length, 1);
});

test('the pool is bounded', async () => {
  const { board } = Project.create();
  const holding = (count: number): Promise<unknown> => withTree(board, async () => count > 1 && holding(count - 1));
  await assert.rejects(holding(4), { code: 'busy' });
  await holding(3);
  assert.equal(allSlots(board).length, 3);
});

test("a setup that fails, or links the checkout's node_modules, is refused with its cause", async () => {
  const project = Project.create();
  const id = await project.planned('Count');
  configure(project, 'setup', 'echo no such package; exit 3');
  assert.match(project.refused('setup-failed', 'claim', id, '--apart').message, /failed:\nno such package/);
  project.write('node_modules/tax/index.js', 'kept');
  configure(project, 'setup', `ln -s ${project.path('node_modules')} node_modules`);
  for (const _ of [1, 2])
    assert.match(project.refused('wrong-code', 'claim', id, '--apart').message, /node_modules is a link/);
  assert.equal(project.card(id).status, 'planned');

  configure(project, 'setup', 'mkdir node_modules');
  const { run, tree } = claimApart(project, id);
  fs.symlinkSync(project.path('node_modules/tax'), tree.path('node_modules/tax'));
  project.refused('wrong-code', 'test', run, '--seconds', '600');
  release(project, run);
  claimApart(project, id);
  assert.ok(!tree.exists('node_modules/tax'));
  assert.equal(project.read('node_modules/tax/index.js'), 'kept');
});

test('one run at a time is the default, and with two jobs each has its tree and its slot', async () => {
  const project = Project.create(CART, { init: ['--test', 'echo slot $GATEBOARD_SLOT > .gateboard-slot.key'] });
  project.write('.git/info/exclude', '*.key\n');
  const ids: string[] = [];
  for (const title of ['a', 'b', 'c']) ids.push(await project.planned(title, 'tdd: green'));
  const first = claimApart(project, ids[0]);
  project.refused('busy', 'claim', ids[1], '--apart');
  project.refused('busy', 'claim', ids[1]);
  configure(project, 'jobs', 2);
  const runs = [first, claimApart(project, ids[1])];
  project.refused('busy', 'claim', ids[2], '--apart');
  for (const [at, { tree }] of runs.entries()) tree.write(`src/${at}.js`, `// ${at}\n`);
  for (const [at, { run, tree }] of runs.entries()) {
    expectTests(project, run, 'green');
    assert.equal(tree.read('.gateboard-slot.key'), `slot ${at + 1}\n`);
    project.ok('report', run, '--summary', 'Made.');
  }
  for (const at of [1, 0]) {
    await project.land(ids[at]);
    assert.deepEqual(landedFiles(project), [`src/${at}.js`]);
  }
});

test("a blocked run's change waits on its ref, and comes back on the new tip with its red", async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const { run, tree } = claimApart(project, id);
  tree.write('test/count.test.js', COUNT_TEST);
  expectTests(project, run, 'red');
  tree.append('src/cart.js', COUNT_CODE);
  project.ok('hold', run, ...ASK);
  assert.match(project.git('show', `refs/gateboard/${id}/head:src/cart.js`), /count/);

  const other = claimApart(project, await project.planned('Other', UNTESTED));
  assert.equal(uncommittedCode(other.tree), '');
  other.tree.write('README.md', 'Other\n');
  project.ok('report', other.run, '--summary', 'Other.');
  project.write('NEWS.md', 'News\n');
  project.commit();
  await project.answer(id, 'That one');
  const again = claimApart(project, id);
  assert.deepEqual([again.tree.read('NEWS.md'), again.tree.read('README.md')], ['News\n', CART['README.md']]);
  expectTests(project, again.run, 'green');
  project.ok('report', again.run, '--summary', 'Counts.');
  await project.land(id);
  assert.deepEqual(landedFiles(project), ['src/cart.js', 'test/count.test.js']);
});

test('a deleted tree loses nothing that was saved, and a change beyond the scope stops the report', async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const lost = claimApart(project, id);
  lost.tree.write('test/count.test.js', COUNT_TEST);
  expectTests(project, lost.run, 'red');
  fs.rmSync(lost.tree.root, { recursive: true });
  assert.match(project.refused('suspended', 'test', lost.run).message, /worktree is gone/);
  release(project, lost.run);
  project.git('gc', '-q', '--prune=now');

  const { run, tree } = claimApart(project, id);
  assert.equal(tree.read('test/count.test.js'), COUNT_TEST);
  tree.append('src/cart.js', COUNT_CODE);
  tree.write('README.md', 'Beyond\n');
  project.run(['test', run, '--seconds', '600']);
  assert.match(project.refused('stray-change', 'report', run, '--summary', 'Counts.').message, /README\.md/);
  tree.write('README.md', CART['README.md']);
  expectTests(project, run, 'green');
  project.ok('report', run, '--summary', 'Counts.');
  fs.rmSync(tree.root, { recursive: true });
  await project.land(id);
  assert.deepEqual(landedFiles(project), ['src/cart.js', 'test/count.test.js']);
});

test('a copy of the project touches neither the original nor its trees', async () => {
  const project = Project.create();
  const [id, next] = [await project.planned('Count', SCOPED), await project.planned('Next', UNTESTED)];
  const { run, tree } = claimApart(project, id);
  tree.write('test/count.test.js', COUNT_TEST);
  const copy = Object.assign(new Project(), { person: project.person });
  fs.cpSync(project.root, copy.root, { recursive: true });
  const before = [project, tree].map(({ root }) => filesUnder(root));

  assert.match(copy.refused('suspended', 'test', run).message, /worktree is gone/);
  release(copy, run);
  const own = claimApart(copy, id);
  assert.notEqual(own.tree.root, tree.root);
  implementCount(own.tree, own.run);
  await copy.land(id);
  release(copy, claimApart(copy, next).run);
  assert.deepEqual(
    [project, tree].map(({ root }) => filesUnder(root)),
    before,
  );
  expectTests(project, run, 'red');
});

test('a project that was moved goes on with a pool of its own size', async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const first = claimApart(project, id);
  first.tree.write('test/count.test.js', COUNT_TEST);
  release(project, first.run);
  const moved = new Project(path.join(scratchFolder(), 'moved'));
  fs.renameSync(project.root, moved.root);
  assert.equal(claimApart(moved, id).tree.read('test/count.test.js'), COUNT_TEST);
  assert.equal(allSlots(moved.board).length, 1);
});
