import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { recordWindowBoards } from '../../src/hosts/window-boards';
import { setGuardPaused } from '../../src/store/guard-pause';
import { liveLease, saveLease } from '../../src/store/leases';
import { CART, Project, scratchFolder, testFile } from '../support/project';
import { allowed, Chat, denied, HOOK } from './chat';

const CONFIG = '.gateboard/config.yml';

test('without a board the hook says nothing', async () => {
  const chat = new Chat(Project.create(CART, { init: false }));
  await allowed(chat.askToEdit('src/cart.js'));
  await allowed(chat.askToRun('git push'));
  assert.equal(chat.told, '');
});

test('`gateboard hook` denies in the shape that every host reads, and exits 0', () => {
  const project = Project.create();
  const call = { hook_event_name: 'PreToolUse', session_id: 's', cwd: project.root, tool_name: 'Bash' };
  const { status, stdout } = project.run(
    ['hook'],
    `\uFEFF${JSON.stringify({ ...call, tool_input: { command: 'git push' } })}`,
  );
  assert.equal(status, 0);
  const { hookSpecificOutput, ...others } = JSON.parse(stdout);
  assert.deepEqual(others, {});
  assert.equal(hookSpecificOutput.permissionDecision, 'deny');
  assert.match(hookSpecificOutput.permissionDecisionReason, /do not push/);
  const torn = spawnSync(process.execPath, [HOOK], { input: '{"hook_event', encoding: 'utf8' });
  assert.equal(torn.status, 0);
  assert.match(torn.stdout, /"deny"/);
});

test('a read, and an edit after the first, need none of the other bundles; a failure denies only writes', async () => {
  const project = Project.create();
  const chat = new Chat(project);
  await chat.claim(await project.planned('Discounts', 'scope: [src/**]\ntdd: none'));
  await allowed(chat.askToEdit('src/cart.js'));
  chat.hook = path.join(scratchFolder(), 'hook.cjs');
  for (const name of ['hook.cjs', 'hook-program.cjs'])
    fs.copyFileSync(path.join(HOOK, '..', name), path.join(chat.hook, '..', name));
  await allowed(chat.read());
  await allowed(chat.askToEdit('src/cart.js'));
  await denied(chat.askToRun('ls'), /guard failed/);
  project.append(CONFIG, '\n');
  await denied(chat.askToEdit('src/cart.js'), /guard failed/);
  await allowed(chat.read());
});

test('settings apply at once, and broken ones open nothing', async () => {
  const project = Project.create();
  const chat = new Chat(project);
  await denied(chat.askToEdit('README.md'), /no run/);
  project.write(CONFIG, 'requireClaim: false\nprotected: [src/**]\n');
  await allowed(chat.askToEdit('README.md'));
  await denied(chat.askToEdit('src/cart.js'), /protected/);
  await chat.claim(await project.planned('Anything'));
  project.append(CONFIG, 'test: [\n');
  await denied(chat.askToEdit('src/cart.js'), /cannot be read/);
  await allowed(chat.askToRun('git status'));
  setGuardPaused(project.board, true);
  await allowed(chat.askToEdit('src/cart.js'));
  await denied(chat.askToEdit(CONFIG), /board's own files/);
});

test('rights follow the run: red, a branch switch, a changed lease, a decision from another clone', async () => {
  const project = Project.create();
  const id = await project.planned('Discounts', 'scope: [src/**, test/**]');
  const chat = new Chat(project);
  const run = await chat.claim(id);
  await denied(chat.askToEdit('src/cart.js'), /failing test/);
  await chat.edit('test/discount.test.js', testFile('halves', 'half(4)', 2));
  await chat.run(`env -u NODE_TEST_CONTEXT gateboard test ${run}`);
  await allowed(chat.askToEdit('src/cart.js'));

  project.git('switch', '-qc', 'other');
  await denied(chat.askToEdit('src/cart.js'), /branch was switched/);
  project.git('switch', '-q', 'main');
  const lease = liveLease(project.board, run);
  saveLease(project.board, { ...lease, contract: { ...lease.contract, scope: ['**'] } });
  await denied(chat.askToEdit('README.md'), /no longer matches/);
  saveLease(project.board, lease);
  await allowed(chat.askToEdit('src/cart.js'));

  project.commit();
  const clone = project.clone();
  clone.person = project.person;
  await clone.move(id, 'dropped', { note: 'Not wanted' });
  clone.commit();
  project.git('pull', '-q', clone.root, 'main');
  await denied(chat.askToEdit('src/cart.js'), /no run/);
});

test('boards below the cwd are found, and each judges its own files', async () => {
  const top = Project.create({ 'shop/a.js': '', 'blog/a.js': '' }, { init: false });
  const [shop, blog] = ['shop', 'blog'].map((name) => new Project(top.path(name)));
  for (const project of [shop, blog]) project.ok('init');
  const chat = new Chat(top);
  await denied(chat.askToEdit('shop/a.js'), /no run/);
  await denied(chat.askToRun('cd shop && echo x > a.js'), /no run/);
  await chat.run(`cd shop && gateboard claim ${await shop.planned('One', 'tdd: none')}`);
  await allowed(chat.askToEdit('shop/a.js'));

  const other = new Chat(blog, top.root);
  other.env = { COPILOT_HOME: scratchFolder() };
  other.host = 'vscode';
  Object.assign(process.env, other.env);
  recordWindowBoards([top.root], [shop.root, blog.root]);
  await other.claim(await blog.planned('Two', 'tdd: none'));
  await allowed(other.askToEdit('a.js'));
  await denied(other.askToEdit('../shop/a.js'), /no run/);
});
