// Worktrees that an agent's host made, and clones of other shapes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { allowed, Chat, denied } from '../hook/chat';
import { runIn } from '../hosts/agents';
import { pathWith } from '../rig/cache';
import { reftableGit } from '../rig/provision';
import { CART, COUNT_CODE, COUNT_TEST, Project, scratchFolder } from '../support/project';
import {
  claimApart,
  expectTests,
  filesUnder,
  hostWorktree,
  implementCount,
  landedFiles,
  mcpIn,
  SCOPED,
  uncommittedCode,
  UNTESTED,
} from './trees';

const COUNT_FILES = ['src/cart.js', 'test/count.test.js'];
const OWN_TREE = /in your own worktree|Work in /;

/** The same chat, after its host has moved it. */
const movedTo = (tree: Project, { id }: Chat) => Object.assign(new Chat(tree), { id });

async function landsCount(project: Project, id: string) {
  assert.equal(uncommittedCode(project), '');
  await project.land(id);
  assert.deepEqual(landedFiles(project), COUNT_FILES);
  assert.equal(uncommittedCode(project), '');
}

test('a run in a worktree edits only there, lands after the worktree is gone, and records no absolute path', async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const [host, another] = [hostWorktree(project), hostWorktree(project, path.join(scratchFolder(), 'another'))];
  const chat = new Chat(host);
  const run = await chat.claim(id);
  assert.equal(project.ok('show', '--run', run).tree, host.root);
  for (const elsewhere of [project, another]) {
    const filePath = elsewhere.path('test/count.test.js');
    await denied(chat.ask('create_file', { filePath, content: '' }), OWN_TREE);
    await denied(chat.askToRun(`echo x > ${filePath}`), OWN_TREE);
  }
  await chat.edit('test/count.test.js', COUNT_TEST);
  await chat.run('node -e 0');
  implementCount(host, run);
  project.git('worktree', 'remove', '--force', host.root);
  project.git('branch', '-D', 'host');
  project.git('gc', '-q', '--prune=now');
  await landsCount(project, id);

  const apart = claimApart(project, await project.planned('Apart', 'tdd: green'));
  expectTests(project, apart.run, 'green');
  // What a test or the guard said is kept as it was said, and nothing is ever found by it.
  const records = Object.entries(filesUnder(project.board.localDir)).filter(
    ([name]) => !/^(log|test-output)/.test(name),
  );
  const folders = [project, host, apart.tree].map(({ root }) => root);
  assert.deepEqual(
    records.filter(([, text]) => folders.some((root) => text.includes(root))),
    [],
  );
});

test('a chat that enters a worktree before it claims works there, though its MCP server stays behind', async (t) => {
  const project = Project.create({ ...CART, '.gitignore': '.claude/worktrees/\n' });
  const id = await project.planned('Count', SCOPED);
  const call = await mcpIn(t, project, 'claude-code');
  const began = new Chat(project);
  await allowed(began.read());
  const host = hostWorktree(project, project.path('.claude/worktrees/count'));
  const chat = movedTo(host, began);
  const end = await chat.begin('mcp__gateboard__gateboard_claim', { id });
  const brief = await call('claim', { id });
  await end(brief);
  const run = runIn(brief);
  assert.equal(project.ok('show', '--run', run).tree, host.root);
  await chat.edit('test/count.test.js', COUNT_TEST);
  expectTests(project, run, 'red');
  await chat.edit('src/cart.js', CART['src/cart.js'] + COUNT_CODE);
  expectTests(project, run, 'green');
  assert.doesNotMatch(await call('report', { run, summary: 'Counts.' }), /^Refused/);
  await landsCount(project, id);
});

test("a chat that enters a worktree after it claims takes its run along, and leaves the person's work", async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const began = new Chat(project);
  const run = await began.claim(id);
  await began.edit('test/count.test.js', COUNT_TEST);
  expectTests(project, run, 'red');
  project.write('src/draft.js', '// Mine\n');
  const host = hostWorktree(project);
  const chat = movedTo(host, began);
  await chat.edit('src/cart.js', CART['src/cart.js'] + COUNT_CODE);
  assert.deepEqual([host.read('test/count.test.js'), host.exists('src/draft.js')], [COUNT_TEST, false]);
  assert.equal(uncommittedCode(project), '?? src/draft.js');
  await denied(chat.ask('create_file', { filePath: project.path('src/cart.js'), content: '' }), OWN_TREE);
  expectTests(project, run, 'green');
  project.ok('report', run, '--summary', 'Counts.');
  fs.rmSync(project.path('src/draft.js'));
  await landsCount(project, id);
});

test('the code of a dependency that was done elsewhere is in a new tree, and an older worktree is told it lacks it', async () => {
  const project = Project.create();
  const id = await project.planned('Count', SCOPED);
  const { id: next } = project.ok('submit', 'Next');
  project.edit(project.itemFile(next), /^title:/m, `dependsOn: [${id}]\ntitle:`);
  await project.move(next, 'accepted');
  await project.approve(next);
  const [host, older] = [hostWorktree(project), hostWorktree(project, path.join(scratchFolder(), 'older'))];
  implementCount(host, host.ok('claim', id).run);
  await landsCount(project, id);

  const { run, brief } = older.ok('claim', next);
  assert.match(brief, new RegExp(`The code of ${id}.* is not on this branch`));
  older.ok('release', run, '--reason', 'Too old');
  const apart = project.ok('claim', next, '--apart');
  assert.doesNotMatch(apart.brief, /is not on this branch/);
  assert.match(new Project(apart.tree).read('src/cart.js'), /count/);
});

test('the worktrees of a bare clone share one board, and have a pool', async () => {
  const bare = Project.create().clone('--bare');
  const project = new Project(path.join(scratchFolder(), 'main'));
  bare.git('worktree', 'add', '-q', project.root, 'main');
  const [id, next] = [await project.planned('Count', SCOPED), await project.planned('Next', UNTESTED)];
  const host = hostWorktree(project);
  implementCount(host, host.ok('claim', id).run);
  await landsCount(project, id);
  const { run, tree } = claimApart(project, next);
  tree.write('README.md', 'Next\n');
  tree.ok('report', run, '--summary', 'Next.');
  await project.land(next);
  assert.equal(bare.git('show', 'main:README.md'), 'Next');
});

test('a clone with a reftable is as any other', async (t) => {
  const { PATH } = process.env;
  Object.assign(process.env, { PATH: pathWith(reftableGit()), GIT_DEFAULT_REF_FORMAT: 'reftable' });
  t.after(() => {
    process.env.PATH = PATH;
    delete process.env.GIT_DEFAULT_REF_FORMAT;
  });
  const project = Project.create();
  assert.ok(project.exists('.git/reftable'));
  const id = await project.planned('Count', SCOPED);
  project.commit();
  project.git('branch', 'earlier');
  const { run, tree } = claimApart(project, id);
  implementCount(tree, run);
  project.write('README.md', 'Moved on\n');
  project.commit();
  await landsCount(project, id);

  project.git('switch', '-q', 'earlier');
  assert.equal(project.item(id).lostHistory, false, 'another branch has a history of its own');
  project.git('switch', '-q', 'main');
  project.git('checkout', 'earlier', '--', project.itemFile(id, 'log.jsonl'));
  assert.ok(project.item(id).lostHistory);
});
